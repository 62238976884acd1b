// Plays one match of Breakwater, as docs/protocol.md describes it.
// Usage: node bot.js HOST PORT ROOM [FINGERPRINT]
// Without a fingerprint, an authority must vouch for HOST. A password is in BREAKWATER_PASSWORD.
// @ts-check
import { createHmac, randomBytes } from "node:crypto";
import { connect } from "node:tls";
import { decode, encode } from "@msgpack/msgpack";
import xxhash from "xxhash-wasm";

const Request = { hello: 0, join: 2, command: 3, acknowledge: 4, leave: 8 };
const Message = { snapshot: 0, full: 1, checksum: 2, answer: 3, welcome: 4, content: 6, close: 14 };
const Command = { ready: 5, build: 12, speed: 20 };
const Phase = { lobby: 0, build: 1, battle: 2, victory: 3, defeat: 4 };
const [MATCH, SEATS, NAMES, ALLIES, ENEMIES] = [0, 1, 2, 3, 4];
const WIDTHS = [13, 12, 24, 8, 8, 3, 4];

/** A tick and seven tables, each a sparse array of rows. */
class View {
  tick = 0;
  /** @type {number[][][]} */
  tables = WIDTHS.map(() => []);

  /** @param {number} table */
  blank(table) {
    return Array.from({ length: WIDTHS[table] }, (_, field) =>
      table === ENEMIES && field === 4 ? this.tick : 0,
    );
  }

  /** @param {number[]} changes */
  apply(changes) {
    for (let at = 0; at < changes.length;) {
      const head = changes[at++];
      const [code, argument] = [head % 16, head >> 4];
      if (code === 0) this.tick += argument;
      else if (code === 1) at += 2;
      else if (code === 2) delete this.tables[argument][changes[at++]];
      else {
        const row = (this.tables[code - 3][changes[at++]] ??= this.blank(code - 3));
        row.forEach((_, field) => (row[field] += (argument >> field) & 1 ? changes[at++] : 0));
      }
    }
  }

  /** The changes that lead here from an empty view. */
  describe() {
    const changes = this.tick > 0 ? [16 * this.tick] : [];
    this.tables.forEach((rows, table) => {
      const blank = this.blank(table);
      rows.forEach((row, slot) => {
        const deltas = row.map((value, field) => value - blank[field]);
        const mask = deltas.reduce((bits, delta, field) => (delta ? bits | (1 << field) : bits), 0);
        if (mask || table > NAMES)
          changes.push(3 + table + 16 * mask, slot, ...deltas.filter(Boolean));
      });
    });
    return changes;
  }
}

/**
 * The cheapest ally, and the building sites with the most road near them first.
 * @param {string} units
 * @param {string} map
 */
function makePlan(units, map) {
  const [ally] = units
    .split(/^\[/m)
    .filter((section) => /^(ally|upgrade) /.test(section))
    .map((section, kind) => ({ section, kind, cost: Number(/^cost=(\d+)/m.exec(section)?.[1]) }))
    .filter(({ section }) => section.startsWith("ally"))
    .sort((a, b) => a.cost - b.cost);
  const cells = (map.match(/^\d+$/gm) ?? []).flatMap((row, y) =>
    [...row].map((digit, x) => ({ digit, x, y })),
  );
  const roads = cells.filter(({ digit }) => !"024".includes(digit));
  const sites = cells
    .filter(({ digit }) => digit === "2")
    .map(({ x, y }) => ({
      x,
      y,
      near: roads.filter((road) => Math.hypot(road.x - x, road.y - y) < 3).length,
    }));
  return { ally, sites: sites.sort((a, b) => b.near - a.near) };
}

const [host, port, room, pin] = process.argv.slice(2);
const { h32Raw } = await xxhash();
let view = new View();
/** @type {ReturnType<typeof makePlan>} */
let plan;
let [seat, lastCommand, maxSpeed, bytesReceived, checksums] = [0, 0, 1, 0, 0];
let [waiting, finished] = [false, false];
let unread = Buffer.alloc(0);

/** @param {string} why @returns {never} */
function fail(why) {
  console.error(why);
  process.exit(1);
}

/** @param {unknown[]} request */
function send(...request) {
  const body = encode(request);
  const length = Buffer.alloc(4);
  length.writeUInt32BE(body.length);
  socket.write(Buffer.concat([length, body]));
}

/** @param {number} kind @param {number} value */
function command(kind, value, x = 0, y = 0) {
  waiting = true;
  send(Request.command, ++lastCommand, kind, value, x, y, 0);
}

function play() {
  if (waiting || finished) return;
  const [lives, phase, wave, , , , speed] = view.tables[MATCH][0];
  const [gold, , , ready] = view.tables[SEATS][seat];
  const allies = view.tables[ALLIES].filter(Boolean);
  const site = plan.sites.find(
    ({ x, y }) => !allies.some((ally) => ally[4] === x && ally[5] === y),
  );
  if (phase >= Phase.victory) {
    const outcome = phase === Phase.victory ? "victory" : "defeat";
    console.log(
      `${outcome} at wave ${wave}: ${lives} lives, ${allies.length} allies, ${checksums} checksums matched`,
    );
    finished = true;
    send(Request.leave);
  } else if (phase === Phase.lobby && speed < maxSpeed) command(Command.speed, maxSpeed);
  else if (phase !== Phase.lobby && site && gold >= plan.ally.cost)
    command(Command.build, plan.ally.kind, site.x, site.y);
  else if (phase !== Phase.battle && !ready) command(Command.ready, 1);
}

/** @param {any[]} message */
function take([kind, ...fields]) {
  if (kind === Message.welcome) {
    [seat, lastCommand, maxSpeed] = fields.slice(3);
  } else if (kind === Message.content) {
    plan = makePlan(Buffer.from(fields[0]).toString(), Buffer.from(fields[2]).toString());
  } else if (kind === Message.full || kind === Message.snapshot) {
    if (kind === Message.full) view = new View();
    view.apply(fields[0]);
    play();
  } else if (kind === Message.checksum) {
    if (h32Raw(encode([Message.full, view.describe()])) !== fields[0])
      fail("the view differs from the server's");
    checksums++;
  } else if (kind === Message.answer) {
    waiting = false;
    if (fields[1] === 0) play();
  } else if (kind === Message.close && !finished) {
    fail(`the server says ${JSON.stringify(fields[1])}`);
  }
}

const socket = connect(
  { host, port: Number(port), minVersion: "TLSv1.3", rejectUnauthorized: !pin },
  () => {
    const fingerprint = socket
      .getPeerCertificate()
      .fingerprint256.replaceAll(":", "")
      .toLowerCase();
    if (pin && fingerprint !== pin) fail(`the server's fingerprint is ${fingerprint}`);
    const password = process.env.BREAKWATER_PASSWORD;
    const proof =
      password &&
      createHmac("sha256", password).update(`breakwater password ${fingerprint}`).digest("hex");
    send(Request.hello, 1, proof ?? "");
    send(Request.join, 0, room, "Example bot", randomBytes(16));
    setInterval(() => send(Request.acknowledge, bytesReceived, false), 1000).unref();
  },
);
socket.on("data", (/** @type {Buffer} */ bytes) => {
  unread = Buffer.concat([unread, bytes]);
  for (let size; unread.length >= 4 && unread.length >= (size = 4 + unread.readUInt32BE());) {
    bytesReceived += size;
    take(/** @type {any[]} */ (decode(unread.subarray(4, size))));
    unread = unread.subarray(size);
  }
});
socket.on("error", (error) => finished || fail(error.message));
socket.on("close", () => finished || fail("the connection was lost"));

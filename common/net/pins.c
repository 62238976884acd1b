// Reading, judging by and rewriting the file of known servers.
#include "common/net/pins.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include "common/base/lines.h"
#include "common/base/text.h"
#include "common/files/files.h"

static const char HEADING[] =
    "# The servers that Breakwater has met: address, present certificate, first certificate.\n"
    "# Removing a line forgets that server.\n";
static const char SEPARATORS[] = " \t,;";

// The file, parted into one server's pin and everything else.
typedef struct {
    Pin pin;
    int line; // 0 if the server has none.
    Buffer others;
} PinsFile;

static AddressText name_of(Address address) {
    for (char *letter = address.host; *letter; letter++) {
        *letter = (char)(*letter >= 'A' && *letter <= 'Z' ? *letter - 'A' + 'a' : *letter);
    }
    if (text_ends_with(address.host, ".")) {
        address.host[strlen(address.host) - 1] = '\0';
    }
    return address_format(&address);
}

// Leaves `name` empty for a line that is blank or a comment.
static bool parse_line(char *line, AddressText *name, Pin *pin) {
    line[strcspn(line, "#")] = '\0';
    const char *host = strtok_r(line, SEPARATORS, &line);
    if (!host) {
        return true;
    }
    const char *certificate = strtok_r(NULL, SEPARATORS, &line);
    const char *identity = strtok_r(NULL, SEPARATORS, &line);
    Address address;
    if (!address_parse(host, &address) || !certificate || strtok_r(NULL, SEPARATORS, &line)) {
        return false;
    }
    *name = name_of(address);
    return fingerprint_parse(certificate, &pin->certificate) &&
           fingerprint_parse(identity ? identity : certificate, &pin->identity);
}

// A line that makes no sense may have been this server's, so it fails the whole file.
static bool read_lines(Lines *lines, const Address *server, PinsFile *reading, Errors *errors) {
    AddressText wanted = name_of(*server);
    for (char *line; (line = lines_next(lines));) {
        size_t start = reading->others.count;
        buffer_printf(&reading->others, "%s\n", line);
        AddressText name = {""};
        Pin pin;
        if (!parse_line(line, &name, &pin)) {
            return errors_add(errors, lines->place,
                              "expected HOST:PORT and one or two SHA-256 fingerprints");
        }
        if (text_equal(name.text, wanted.text)) {
            if (reading->line > 0) {
                return errors_add(errors, lines->place, "%s is already on line %d", name.text,
                                  reading->line);
            }
            reading->pin = pin;
            reading->line = lines->place.line;
            reading->others.count = start;
        }
    }
    return true;
}

static bool read_file(const char *path, const Address *server, PinsFile *reading, Errors *errors) {
    if (!file_exists(path)) {
        buffer_append(&reading->others, bytes_of_text(HEADING));
        return true;
    }
    Buffer bytes = {0};
    Lines lines;
    bool ok = file_read(path, TEXT_FILE_BYTES_MAX, &bytes, errors) &&
              lines_open(&lines, (Source){path, buffer_bytes(&bytes)}, errors);
    if (ok) {
        ok = read_lines(&lines, server, reading, errors);
        lines_close(&lines);
    }
    ARRAY_FREE(&bytes);
    return ok;
}

bool pins_save(const char *path, const Address *server, const Pin *pin, Errors *errors) {
    char *folder = path_folder(path);
    bool saved = folder_make(folder, errors);
    // Or two programs that save at once could lose a pin. The file itself is about to be replaced.
    int lock = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (lock >= 0) {
        flock(lock, LOCK_EX);
    }
    PinsFile reading = {0};
    saved = saved && read_file(path, server, &reading, errors);
    buffer_printf(&reading.others, "%s %s %s\n", name_of(*server).text, pin->certificate.text,
                  pin->identity.text);
    saved = saved && file_save(path, buffer_bytes(&reading.others), FILE_PRIVATE, errors);
    if (lock >= 0) {
        close(lock);
    }
    ARRAY_FREE(&reading.others);
    free(folder);
    return saved;
}

PinVerdict pins_judge(const char *path, const Address *server, const Tls *tls, Pin *pin,
                      Errors *errors) {
    PinsFile known = {0};
    bool readable = read_file(path, server, &known, errors);
    ARRAY_FREE(&known.others);
    if (!readable) {
        return PIN_FILE_FAILED;
    }
    *pin = known.pin;
    Fingerprint offered = tls_server_fingerprint(tls);
    if (text_equal(offered.text, pin->certificate.text)) {
        return PIN_ACCEPTED;
    }
    if (known.line > 0 && !tls_server_is_certified(tls, server->host)) {
        errors_add(errors, (Place){path, known.line},
                   "it was %s and is now %s; if its operator confirms that, change this line",
                   pin->certificate.text, offered.text);
        return PIN_CHANGED;
    }
    *pin = (Pin){offered, known.line > 0 ? pin->identity : offered};
    return pins_save(path, server, pin, errors) ? PIN_ACCEPTED : PIN_FILE_FAILED;
}

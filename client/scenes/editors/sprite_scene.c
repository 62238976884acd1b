// The sprite editor: a skin's nine-slice border, and any flipbook at any rate. The whole game wears
// each edit at once.
#include "client/editor/ini_edit.h"
#include "client/scenes/editors/editor.h"
#include "client/ui/ui_files.h"
#include "common/base/number.h"
#include "common/base/text.h"

static const float PICTURE_SIDE = 280;
static const float FRAME_SIDE_MAX = 96;
static const float GAP = 16;
static const char FOLDER[] = "art/";

// Each has a field of its name.
static const char *const KEY_FIELDS[] = {"border", "frames",  "rate",   "loop",
                                         "scale",  "pivot_x", "pivot_y"};

typedef struct {
    Editor editor;
    Ini ini;
    Errors errors;
    Rect picture; // Where the large one was drawn.
    double frames_passed;
    bool dragging, across;
} SpriteScene;

static SpriteScene *sprite_scene(Scene *scene) {
    return CONTAINER_OF(scene, SpriteScene, editor.scene);
}

// NULL if the file has none.
static const IniSection *selected_section(const SpriteScene *self) {
    size_t row = (size_t)self->editor.selection->row;
    return row < self->ini.count ? &self->ini.items[row] : NULL;
}

static const Sprite *selected_sprite(const SpriteScene *self) {
    const IniSection *section = selected_section(self);
    return section ? ui_sprite(self->editor.scene.ui, "%s", section->name) : NULL;
}

static void list_files(Editor *editor, Paths *names) {
    static const char WITH_SKINS[] = "art/interface.ini";
    ARRAY_PUSH(names, text_format("%s", WITH_SKINS));
    ARRAY_EACH (file, &editor->scene.ui->files) {
        if (strncmp(file->relative, FOLDER, strlen(FOLDER)) == 0 &&
            !text_equal(file->relative, WITH_SKINS)) {
            ARRAY_PUSH(names, text_format("%s", file->relative));
        }
    }
}

static bool open_file(Editor *editor, const char *name, Errors *errors) {
    return workshop_open_data(editor->workshop, DOCUMENT_SPRITES, name, errors);
}

static void check(Source source, Errors *errors) {
    Sprites sprites = {0};
    sprites_read(&sprites, source, errors);
    ARRAY_FREE(&sprites);
}

static void reset_rate(SpriteScene *self) {
    const Sprite *sprite = selected_sprite(self);
    scene_widget(&self->editor.scene, "preview_rate")->value =
        sprite ? sprite->rate_hundredths / PERCENT : 0;
}

static void leave(Scene *scene) {
    ini_deinit(&sprite_scene(scene)->ini);
    errors_deinit(&sprite_scene(scene)->errors);
}

static void refresh(Editor *editor) {
    SpriteScene *self = sprite_scene(&editor->scene);
    const Document *document = editor_document(editor);
    leave(&editor->scene);
    ini_read_page(&self->ini, &document->page);
    ui_replace_file(editor->scene.ui, document_relative(document), document_source(document),
                    &self->errors);
    Widget *list = scene_widget(&editor->scene, "sprites");
    widget_clear_rows(list);
    ARRAY_EACH (section, &self->ini) {
        widget_add_row(list, (Row){.text = section->name,
                                   .icon = ui_sprite(editor->scene.ui, "%s", section->name)});
    }
    reset_rate(self);
}

static bool is_skin(const Sprite *sprite) {
    return sprite && strncmp(sprite->name, "skin/", strlen("skin/")) == 0;
}

static void update(Scene *scene) {
    SpriteScene *self = sprite_scene(scene);
    const Sprite *sprite = selected_sprite(self);
    Widget *rate = scene_widget(scene, "preview_rate");
    rate->disabled = !sprite || sprite->frames == 1;
    self->frames_passed += scene->stage->step_seconds * (double)rate->value;
    if (!rate->disabled) {
        stage_keep_awake(scene->stage);
    }
    widget_set_text(scene_widget(scene, "rate_figure"),
                    TR(scene->ui, "editor.preview_rate", {"number", .number = rate->value}));
    scene_widget(scene, "sprites")->value = self->editor.selection->row;
    widget_set_text(scene_widget(scene, "heading"), sprite ? sprite->name : "");
    for (size_t i = 0; i < COUNT_OF(KEY_FIELDS); i++) {
        editor_fill_key(&self->editor, KEY_FIELDS[i], selected_section(self), KEY_FIELDS[i]);
    }
    editor_show_status(
        &self->editor, &self->errors,
        ui_text(scene->ui, is_skin(sprite) ? "editor.skin_hint" : "editor.sprite_hint"));
}

static void pick(Scene *scene, const Event *event) {
    SpriteScene *self = sprite_scene(scene);
    self->editor.selection->row = event->widget->value;
    desk_seal(&self->editor.workshop->desk);
    reset_rate(self);
}

static void write_key(SpriteScene *self, const char *key, const char *value) {
    if (selected_section(self)) {
        ini_set(editor_page(&self->editor), selected_section(self), key, value);
        editor_continue(&self->editor);
    }
}

static void set_key(Scene *scene, const Event *event) {
    write_key(sprite_scene(scene), event->widget->spec.name, widget_text(event->widget));
}

static void drag_border(SpriteScene *self, const Sprite *skin, const Event *event) {
    Rect box = self->picture;
    float zoom = box.width / skin->size.width;
    float x = fminf(event->at.x - box.x, box.x + box.width - event->at.x) / zoom;
    float y = fminf(event->at.y - box.y, box.y + box.height - event->at.y) / zoom;
    if (event->kind == EVENT_POINTER_DOWN) {
        self->dragging = rect_contains(rect_inset(box, -GAP, -GAP), event->at);
        self->across = fabsf(x - (float)skin->border) < fabsf(y - (float)skin->border);
    } else if (self->dragging) {
        // The middle keeps a unit, as it is what gets stretched.
        float most = floorf((fminf(skin->size.width, skin->size.height) - 1) / 2);
        write_key(self, "border",
                  number_format(lroundf(clampf(self->across ? x : y, 0, most)), 0).text);
    }
}

static void hear(Scene *scene, const Event *event) {
    SpriteScene *self = sprite_scene(scene);
    const Sprite *sprite = selected_sprite(self);
    if (event_is_pointer(event) && event->widget && scene->screen.pressed == event->widget &&
        is_skin(sprite) && sprite->size.width > 0) {
        drag_border(self, sprite, event);
    }
}

static void draw_skin_samples(const SpriteScene *self, const Sprite *skin, Rect below,
                              DrawList *list) {
    Rect box = self->picture;
    float inset = (float)skin->border * box.width / skin->size.width;
    for (int side = 0; side < 2; side++) {
        float x = side ? box.x + box.width - inset : box.x + inset;
        float y = side ? box.y + box.height - inset : box.y + inset;
        draw_fill(list, (Rect){x - 1, box.y - GAP, 2, box.height + 2 * GAP}, COLOUR_FROST);
        draw_fill(list, (Rect){box.x - GAP, y - 1, box.width + 2 * GAP, 2}, COLOUR_FROST);
        draw_circle(list, (Spot){x, box.y - GAP}, 7, COLOUR_GOLD);
        draw_circle(list, (Spot){box.x - GAP, y}, 7, COLOUR_GOLD);
    }
    draw_skin(list, skin, rect_cut_left(&below, below.width * 0.4F), 0);
    rect_cut_left(&below, GAP);
    draw_skin(list, skin, rect_align(below, ANCHOR_TOP_LEFT, (Size){below.width, 52}), 0);
    draw_skin(list, skin, rect_align(below, ANCHOR_BOTTOM_LEFT, (Size){44, 44}), 0);
    draw_skin(list, skin, rect_align(below, ANCHOR_BOTTOM_RIGHT, (Size){below.width - 60, 32}), 0);
}

static Pose pose_at(const Sprite *sprite, int32_t frame) {
    return (Pose){.seconds = sprite_seconds(sprite) * (frame + 0.5) / sprite->frames};
}

static void draw_frames(const SpriteScene *self, const Sprite *sprite, int32_t current, Rect below,
                        DrawList *list) {
    Spot pivot = sprite_pivot(sprite);
    Rect cross =
        rect_scaled((Rect){pivot.x, pivot.y, 0, 0}, (Spot){self->picture.x, self->picture.y},
                    self->picture.width / sprite->size.width);
    draw_fill(list, rect_inset(cross, -10, -1), COLOUR_FROST);
    draw_fill(list, rect_inset(cross, -1, -10), COLOUR_FROST);
    float side = floorf(fminf(FRAME_SIDE_MAX, below.width / (float)sprite->frames));
    Rect strip = rect_align(below, ANCHOR_CENTRE, (Size){side * (float)sprite->frames, side});
    for (int32_t frame = 0; frame < sprite->frames; frame++) {
        Rect box = rect_inset(rect_cut_left(&strip, side), 2, 2);
        draw_fill(list, box, frame == current ? COLOUR_SEA : COLOUR_DEEP_SEA);
        draw_picture(list, sprite, box, pose_at(sprite, frame));
    }
}

static void draw(Scene *scene, const Widget *area, DrawList *list) {
    SpriteScene *self = sprite_scene(scene);
    const Sprite *sprite = selected_sprite(self);
    if (!sprite || sprite->size.width <= 0) {
        return;
    }
    Rect room = rect_inset(area->rect, 2 * GAP, 2 * GAP);
    Rect below = rect_align(room, ANCHOR_BOTTOM, (Size){room.width, FRAME_SIDE_MAX + GAP});
    room.height -= below.height + GAP;
    float zoom = PICTURE_SIDE / fmaxf(sprite->size.width, sprite->size.height);
    self->picture = rect_align(room, ANCHOR_CENTRE,
                               (Size){sprite->size.width * zoom, sprite->size.height * zoom});
    int32_t frame = (int32_t)fmod(self->frames_passed, sprite->frames);
    draw_fill(list, self->picture, COLOUR_DEEP_SEA);
    draw_picture(list, sprite, self->picture, pose_at(sprite, frame));
    if (is_skin(sprite)) {
        draw_skin_samples(self, sprite, below, list);
    } else {
        draw_frames(self, sprite, frame, below, list);
    }
}

static void describe(const Scene *scene, Buffer *out) {
    const SpriteScene *self = (const SpriteScene *)scene;
    const Sprite *sprite = selected_sprite(self);
    if (sprite && sprite->size.width > 0) {
        buffer_printf(out, "picture of %s\n", sprite->name);
        editor_describe_rect(&self->editor, "picture", self->picture, out);
    }
}

static const EditorType EDITOR = {
    .kind = DOCUMENT_SPRITES,
    .list = list_files,
    .open = open_file,
    .check = check,
    .refresh = refresh,
    .hear = hear,
    .update = update,
    .draw = draw,
};

static void enter(Scene *scene) {
    editor_enter(scene, &EDITOR);
}

static const SceneAction ACTIONS[] = {{"sprites", .run = pick}, {"set_key", .run = set_key}, {0}};

const SceneType SPRITE_EDITOR_SCENE = {EDITOR_SCENE("sprite_editor", SpriteScene),
                                       .actions = ACTIONS, .enter = enter, .leave = leave,
                                       .describe = describe};

#include "data.h"

#include "npy.h"
#include "npz.h"
#include <string.h>

typedef struct Loader {
    const sard_model *model;
    Words wanted;
    Words ignored; /* arrays that were not wanted */
    Feeds feeds;
} Loader;

/* Either one tensor, or an archive. */
typedef struct DataFile {
    const sard_tensor *tensor;
    Npz archive;
} DataFile;

sard_feeds as_sard_feeds(Feeds feeds) {
    return (sard_feeds){feeds.items, feeds.count};
}

const sard_tensor *find_feed(Feeds feeds, const char *name) {
    for (size_t i = 0; i < feeds.count; i++)
        if (!strcmp(feeds.items[i].name, name))
            return feeds.items[i].tensor;
    return NULL;
}

void store_named_source(const Option *option, const char *text) {
    Sources *sources = option->target;
    words_add_once(strchr(text, '=') ? &sources->named : &sources->files, text);
}

bool has_sources(const Sources *sources) {
    return sources->files.count || sources->named.count;
}

static DataFile open_data(const char *path) {
    const char *extension = strrchr(path, '.');
    if (extension && !strcmp(extension, ".pb")) {
        sard_tensor *tensor;
        CHECK(sard_tensor_load, path, &tensor);
        return (DataFile){.tensor = keep_tensor(tensor)};
    }
    Bytes file = map_file(path);
    if (starts_with(file, NPY_MAGIC))
        return (DataFile){.tensor = npy_read(file, format("'%s'", path))};
    if (starts_with(file, NPZ_MAGIC))
        return (DataFile){.archive = npz_open(file, path)};
    fail("'%s' is not an .npy, .npz or .pb file", path);
}

static void load_named(Loader *loader, const char *assignment) {
    const char *equals = strchr(assignment, '=');
    const char *name = format("%.*s", (int)(equals - assignment), assignment);
    if (find_feed(loader->feeds, name))
        fail_usage("the input '%s' is given twice", name);
    DataFile file = open_data(equals + 1);
    Words arrays = file.archive.names;
    if (!file.tensor)
        file.tensor = npz_read(&file.archive, arrays.count == 1 ? arrays.items[0] : name);
    APPEND(&loader->feeds, (sard_feed){name, file.tensor});
}

static Words still_wanted(const Loader *loader) {
    Words names = {0};
    for (size_t i = 0; i < loader->wanted.count; i++)
        if (!find_feed(loader->feeds, loader->wanted.items[i]))
            APPEND(&names, loader->wanted.items[i]);
    return names;
}

static void load_unnamed(Loader *loader, const sard_tensor *tensor, const char *path) {
    Words open = still_wanted(loader);
    if (open.count != 1)
        fail_usage("say which input '%s' is, with -i NAME=FILE; the names are %s", path,
                   words_text(loader->wanted));
    APPEND(&loader->feeds, (sard_feed){open.items[0], tensor});
}

static bool is_stored_in(const sard_model *model, const char *name) {
    const sard_value *value;
    return sard_model_value(model, name, &value, NULL) == SARD_OK && sard_value_data(value);
}

static void load_archive(Loader *loader, const Npz *archive) {
    for (size_t i = 0; i < archive->names.count; i++) {
        const char *name = archive->names.items[i];
        if (find_feed(loader->feeds, name))
            continue;
        if (words_contain(loader->wanted, name))
            APPEND(&loader->feeds, (sard_feed){name, npz_read(archive, name)});
        else if (is_stored_in(loader->model, name))
            notice("using the model's own '%s'; to override it, give -i %s=%s", name, name,
                   archive->path);
        else
            APPEND(&loader->ignored, name);
    }
}

Feeds load_feeds(const sard_model *model, const Sources *sources, Words extra) {
    Loader loader = {.model = model};
    for (size_t i = 0; sard_model_input(model, i); i++)
        APPEND(&loader.wanted, sard_value_name(sard_model_input(model, i)));
    for (size_t i = 0; i < extra.count; i++)
        words_add_once(&loader.wanted, extra.items[i]);
    for (size_t i = 0; i < sources->named.count; i++)
        load_named(&loader, sources->named.items[i]);
    for (size_t i = 0; i < sources->files.count; i++) {
        DataFile file = open_data(sources->files.items[i]);
        if (file.tensor)
            load_unnamed(&loader, file.tensor, sources->files.items[i]);
        else
            load_archive(&loader, &file.archive);
    }
    /* Only the library knows which inputs are needed, but a misspelt name is worth pointing out. */
    Words missing = still_wanted(&loader);
    if (missing.count && loader.ignored.count)
        notice("%s has no %s, and its %s went unused", words_text(sources->files),
               words_text(missing), words_text(loader.ignored));
    return loader.feeds;
}

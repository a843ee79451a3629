// Cameras for OpenCV's real back ends, with no hardware: V4L2 on Linux, and DirectShow under Wine.
// Preload it, and name a folder in CAMERA_RIG. Each folder videoN in that one is then /dev/videoN, and holds:
//
//   name      what the camera is called
//   picture   the next frame, byte for byte. It is deleted once taken; with none, the camera stalls.
//   warm_up   seconds from each start to the first frame
//   grey      if it exists, the camera offers only GREY, as an infrared one does
//   raw       if it exists, the node is one of an Intel IPU's, and never streams
//   starts    written here: a byte for each time that the camera was started
//
// Removing the folder unplugs the camera.
#define _GNU_SOURCE
#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <linux/videodev2.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#define LIBC(function) ((__typeof__(&function))dlsym(RTLD_NEXT, #function))

enum { WIDTH = 640, HEIGHT = 480, FRAME_BYTES = WIDTH * HEIGHT * 3, BUFFERS = 4, DESCRIPTORS = 1024 };
enum { POLL_US = 2000, STALL_POLLS = 5000 };

// What an open descriptor stands for. The descriptor itself is a memory file, which holds the buffers.
static struct handle {
    bool is_camera, is_streaming;
    int number;
    unsigned format, buffers, frames;
} handles[DESCRIPTORS];

static struct handle *handle_of(int fd) {
    return fd >= 0 && fd < DESCRIPTORS && handles[fd].is_camera ? &handles[fd] : NULL;
}

static int fail(int error) {
    errno = error;
    return -1;
}

// The result lasts until this thread's next call.
static const char *file_of(int number, const char *name) {
    static __thread char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/video%d/%s", getenv("CAMERA_RIG"), number, name);
    return path;
}

static bool has(int number, const char *name) { return LIBC(access)(file_of(number, name), F_OK) == 0; }

static ssize_t load(int number, const char *name, void *into, size_t size) {
    int fd = LIBC(open)(file_of(number, name), O_RDONLY);
    if (fd < 0) return -1;
    ssize_t length = read(fd, into, size);
    LIBC(close)(fd);
    return length;
}

static int number_in(const char *path, const char *pattern) {
    int number, end = 0;
    return sscanf(path, pattern, &number, &end) == 1 && end && !path[end] ? number : -1;
}

// Where a path really leads. A camera's node is passed off as another character device.
static const char *redirected(const char *path) {
    int number = number_in(path, "/dev/video%d%n");
    if (number >= 0) return has(number, "") ? "/dev/zero" : file_of(number, "");
    number = number_in(path, "/sys/class/video4linux/video%d/name%n");
    return number >= 0 ? file_of(number, "name") : path;
}

static void start(struct handle *camera) {
    int log = LIBC(open)(file_of(camera->number, "starts"), O_WRONLY | O_CREAT | O_APPEND, 0644);
    dprintf(log, ".");
    LIBC(close)(log);
    char seconds[32] = "";
    load(camera->number, "warm_up", seconds, sizeof seconds - 1);
    usleep(atof(seconds) * 1e6);
    camera->is_streaming = true;
}

static ssize_t take_picture(struct handle *camera, void *into, size_t size) {
    if (!camera->is_streaming) start(camera);
    for (int polls = 0; polls < STALL_POLLS; polls++, usleep(POLL_US)) {
        if (!has(camera->number, "")) return fail(ENODEV);
        ssize_t length = load(camera->number, "picture", into, size);
        if (length < 0) continue;
        unlink(file_of(camera->number, "picture"));
        return length;
    }
    return fail(ETIMEDOUT);
}

static int control(int fd, unsigned request, void *argument) {
    struct handle *camera = handle_of(fd);
    if (!has(camera->number, "")) return fail(ENODEV);
    unsigned native = has(camera->number, "grey") ? V4L2_PIX_FMT_GREY : V4L2_PIX_FMT_MJPEG;
    struct v4l2_pix_format *picture = &((struct v4l2_format *)argument)->fmt.pix;
    struct v4l2_buffer *buffer = argument;

    switch (request) {
    case (unsigned)VIDIOC_QUERYCAP: {
        struct v4l2_capability *about = memset(argument, 0, sizeof *about);
        load(camera->number, "name", about->card, sizeof about->card - 1);
        about->device_caps = V4L2_CAP_VIDEO_CAPTURE | V4L2_CAP_STREAMING | V4L2_CAP_READWRITE;
        if (has(camera->number, "raw")) about->device_caps |= V4L2_CAP_IO_MC;
        about->capabilities = about->device_caps | V4L2_CAP_DEVICE_CAPS;
        return 0;
    }
    case (unsigned)VIDIOC_ENUM_FMT: {
        struct v4l2_fmtdesc *offer = argument;
        offer->pixelformat = native;
        return offer->index ? fail(EINVAL) : 0;
    }
    case (unsigned)VIDIOC_ENUM_FRAMESIZES: {
        struct v4l2_frmsizeenum *offer = argument;
        offer->type = V4L2_FRMSIZE_TYPE_DISCRETE;
        offer->discrete = (struct v4l2_frmsize_discrete){WIDTH, HEIGHT};
        return offer->index ? fail(EINVAL) : 0;
    }
    case (unsigned)VIDIOC_ENUM_FRAMEINTERVALS: {
        struct v4l2_frmivalenum *offer = argument;
        offer->type = V4L2_FRMIVAL_TYPE_DISCRETE;
        offer->discrete = (struct v4l2_fract){1, 30};
        return offer->index ? fail(EINVAL) : 0;
    }
    case (unsigned)VIDIOC_S_FMT:
    case (unsigned)VIDIOC_G_FMT:
    case (unsigned)VIDIOC_TRY_FMT:
        picture->width = WIDTH;
        picture->height = HEIGHT;
        picture->pixelformat = camera->format ? camera->format : native;
        return 0;
    case (unsigned)VIDIOC_REQBUFS: {
        struct v4l2_requestbuffers *wanted = argument;
        camera->buffers = wanted->count = wanted->count < BUFFERS ? wanted->count : BUFFERS;
        return 0;
    }
    case (unsigned)VIDIOC_QUERYBUF:
        buffer->length = FRAME_BYTES;
        buffer->m.offset = buffer->index * FRAME_BYTES;
        return 0;
    case (unsigned)VIDIOC_DQBUF: {
        buffer->index = camera->frames++ % camera->buffers;
        buffer->length = FRAME_BYTES;
        void *memory = mmap(NULL, FRAME_BYTES, PROT_WRITE, MAP_SHARED, fd, buffer->index * FRAME_BYTES);
        ssize_t length = take_picture(camera, memory, FRAME_BYTES);
        munmap(memory, FRAME_BYTES);
        buffer->bytesused = length;
        return length < 0 ? -1 : 0;
    }
    case (unsigned)VIDIOC_STREAMON:
        return has(camera->number, "raw") ? fail(ENOLINK) : 0;
    case (unsigned)VIDIOC_STREAMOFF:
        camera->is_streaming = false;
        return 0;
    case (unsigned)VIDIOC_QBUF:
    case (unsigned)VIDIOC_S_PARM:
    case (unsigned)VIDIOC_G_PARM:
        return 0;
    default:
        return fail(ENOTTY);
    }
}

// The C library's calls.

int open(const char *path, int flags, ...) {
    va_list rest;
    va_start(rest, flags);
    mode_t mode = va_arg(rest, mode_t);
    va_end(rest);
    int number = number_in(path, "/dev/video%d%n");
    if (number < 0 || !has(number, "")) return LIBC(open)(redirected(path), flags, mode);
    int fd = memfd_create("camera", MFD_CLOEXEC);
    if (fd < 0 || fd >= DESCRIPTORS || ftruncate(fd, BUFFERS * FRAME_BYTES)) return fail(EMFILE);
    handles[fd] = (struct handle){.is_camera = true, .number = number};
    return fd;
}

int open64(const char *path, int flags, ...) __attribute__((alias("open")));

int close(int fd) {
    if (handle_of(fd)) handles[fd].is_camera = false;
    return LIBC(close)(fd);
}

int ioctl(int fd, unsigned long request, ...) {
    va_list rest;
    va_start(rest, request);
    void *argument = va_arg(rest, void *);
    va_end(rest);
    return handle_of(fd) ? control(fd, request, argument) : LIBC(ioctl)(fd, request, argument);
}

int stat(const char *path, struct stat *about) { return LIBC(stat)(redirected(path), about); }
int stat64(const char *path, struct stat64 *about) { return LIBC(stat64)(redirected(path), about); }
int __xstat64(int version, const char *path, struct stat64 *about) { return stat64(path, about); }  // before glibc 2.33
int access(const char *path, int mode) { return LIBC(access)(redirected(path), mode); }
DIR *opendir(const char *path) { return LIBC(opendir)(strcmp(path, "/dev") ? path : getenv("CAMERA_RIG")); }

// libv4l2's, through which Wine reads plain BGR.

int v4l2_open(const char *path, int flags, ...) {
    int fd = open(path, flags, 0);
    if (handle_of(fd)) handles[fd].format = V4L2_PIX_FMT_BGR24;
    return fd;
}

int v4l2_close(int fd) { return close(fd); }
int v4l2_ioctl(int fd, unsigned long request, void *argument) { return control(fd, request, argument); }
ssize_t v4l2_read(int fd, void *into, size_t size) { return take_picture(handle_of(fd), into, size); }

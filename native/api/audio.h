/* Sounds, the voices that play them, and the output that mixes those. */

typedef ll_handle ll_output;
typedef ll_handle ll_sound;
typedef ll_handle ll_voice;

enum {
  LL_MAX_VOICES = 256,
  LL_LOOPBACK_RATE = 48000,
};

/* A hold on the process's one output. The first opens the system's sound device, or with
   `loopback` one that mixes only into ll_output_render; later holds share it, whichever it is.
   It opens even if there is no device yet. Closing the last destroys every voice, and waits until
   they have faded out. */
ll_output ll_output_open(bool loopback);
void ll_output_close(ll_output output);

/* Suspending destroys every voice, and a game is to start none until that ends. */
void ll_output_suspend(bool suspended);
bool ll_output_is_suspended(void);

/* Frees what destroyed voices have kept in order to fade out, and moves to the default device when
   that changes or comes back, which destroys every voice. Never waits. Call it in each frame. */
void ll_output_update(void);

/* Whether voices can start. */
bool ll_output_has_device(void);

/* Mixes the next `frames` pairs of left and right samples. Fails unless the output is a loopback.
 */
ll_status ll_output_render(float *samples, int32_t frames);

typedef struct ll_sound_info {
  double duration; /* in seconds */
  int32_t channels, sample_rate;
  bool streams; /* it is too long to keep in memory, so each voice reads the file as it plays */
} ll_sound_info;

/* An unstarted job that decodes a file. Its error gives the cause without the path. */
ll_job ll_sound_read(const char *path);
/* Waits for that job, makes its sound and destroys it. Needs no output. */
ll_sound ll_sound_commit(ll_job job, ll_sound_info *info);
/* Destroys its voices too. */
void ll_sound_destroy(ll_sound handle);
/* The loudest sample, from 0 to 1, near the start of each of `count` equal stretches of a file. */
ll_status ll_sound_peaks(const char *path, float *peaks, int32_t count);

typedef struct ll_voice_desc {
  float gain; /* distance does not lessen it */
  float pitch;
  float position[3]; /* as the listener sees it: +X is right, +Y up and -Z ahead */
  bool spatial;      /* otherwise the channels go straight to the speakers */
  bool looping;      /* a voice that streams keeps what it started with */
} ll_voice_desc;

/* Plays a sound from `from` seconds in. Fails if there is no device or every voice is taken. */
ll_voice ll_voice_start(ll_sound source, double from, const ll_voice_desc *desc);
ll_status ll_voice_set(ll_voice handle, const ll_voice_desc *desc);

enum {
  LL_VOICE_FINISHED = -1, /* it has reached its end */
  LL_VOICE_LOST = -2,     /* it was destroyed first, or its sound or its device went */
};

/* How many seconds into its sound it is, or one of those. */
double ll_voice_time(ll_voice handle);
/* The handle ends at once, and the sound fades out, so that there is no click. */
void ll_voice_destroy(ll_voice handle);

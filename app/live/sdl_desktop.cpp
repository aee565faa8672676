#include <SDL.h>
#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <stdexcept>
#include <thread>

#include "app/live/desktop.h"

namespace mipsoc {
namespace {

using Kind = WindowEvent::Kind;

void check(bool ok) {
  if (!ok) throw std::runtime_error(SDL_GetError());
}

// ALSA and Wayland print pages of their own when there is no device. We say it once.
class MutedStderr {
 public:
  MutedStderr() {
    const int nowhere = open("/dev/null", O_WRONLY);
    dup2(nowhere, STDERR_FILENO);
    close(nowhere);
  }
  MutedStderr(const MutedStderr&) = delete;
  MutedStderr& operator=(const MutedStderr&) = delete;
  ~MutedStderr() {
    dup2(saved_, STDERR_FILENO);
    close(saved_);
  }

 private:
  int saved_ = dup(STDERR_FILENO);
};

// Keys that type no text. The arrows stand for the letters that nearly every game steers with.
char character_of(SDL_Keycode key) {
  switch (key) {
    case SDLK_RETURN:
    case SDLK_KP_ENTER: return '\n';
    case SDLK_TAB:
    case SDLK_BACKSPACE:
    case SDLK_ESCAPE: return static_cast<char>(key);
    case SDLK_UP: return 'w';
    case SDLK_LEFT: return 'a';
    case SDLK_DOWN: return 's';
    case SDLK_RIGHT: return 'd';
    default: return 0;
  }
}

std::optional<WindowEvent> control_of(const SDL_Keysym& key) {
  const int step = (key.mod & KMOD_SHIFT) != 0 ? -1 : 1;
  switch (key.sym) {
    case SDLK_F2: return WindowEvent{Kind::columns, 0, step};
    case SDLK_F3: return WindowEvent{Kind::rows, 0, step};
    case SDLK_F4: return WindowEvent{Kind::base, 0, step};
    case SDLK_F5: return WindowEvent{Kind::speed, 0, -1};
    case SDLK_F6: return WindowEvent{Kind::speed, 0, 1};
    case SDLK_F12: return WindowEvent{Kind::capture_key};
    default: return std::nullopt;
  }
}

int zoom_for(int width, int height) {
  return std::max(1, 768 / std::max(width, height + height / 4));
}

class SdlDesktop final : public Desktop {
 public:
  SdlDesktop() {
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION,
                "0");  // OpenGL takes long to start, for one copy
  }
  ~SdlDesktop() override { SDL_Quit(); }

  void open_window(int width, int height) override {
    const MutedStderr muted;
    check(SDL_InitSubSystem(SDL_INIT_VIDEO) == 0);
    if (!visible() && SDL_getenv("SDL_VIDEODRIVER") == nullptr)
      throw std::runtime_error("there is no display");

    const int zoom = zoom_for(width, height);
    window_ =
        SDL_CreateWindow("mipsoc", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, zoom * width,
                         zoom * height, SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    check(window_ != nullptr);
    shown_.width = width;
    shown_.height = height;
  }

  void open_audio(int sample_rate, std::function<void(std::span<int16_t>)> render) override {
    const MutedStderr muted;
    check(SDL_InitSubSystem(SDL_INIT_AUDIO) == 0);
    render_ = std::move(render);
    SDL_AudioSpec format{};
    format.freq = sample_rate;
    format.format = AUDIO_S16SYS;
    format.channels = 1;
    format.samples = 1024;
    format.userdata = this;
    format.callback = [](void* self, Uint8* bytes, int size) {
      static_cast<SdlDesktop*>(self)->render_(
          {reinterpret_cast<int16_t*>(bytes), static_cast<size_t>(size) / 2});
    };
    const SDL_AudioDeviceID device = SDL_OpenAudioDevice(nullptr, 0, &format, nullptr, 0);
    check(device != 0);
    SDL_PauseAudioDevice(device, 0);
  }

  void show(const Frame& frame) override {
    if (frame == shown_) return;
    const bool new_shape = frame.width * shown_.height != frame.height * shown_.width;
    shown_ = frame;
    if (new_shape) {
      const int zoom = zoom_for(frame.width, frame.height);
      SDL_SetWindowSize(window_, zoom * frame.width, zoom * frame.height);
    }
    paint();
  }

  void set_title(const std::string& title) override { SDL_SetWindowTitle(window_, title.c_str()); }

  // It polls: SDL_WaitEventTimeout wakes itself over a second X connection, and that message is a
  // fatal error if it arrives after the window has closed.
  std::optional<WindowEvent> next_event(std::chrono::milliseconds patience) override {
    using Clock = std::chrono::steady_clock;
    const Clock::time_point until = Clock::now() + patience;
    for (;;) {
      for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
        if (const std::optional<WindowEvent> result = translate(event)) return result;
      }
      const Clock::time_point now = Clock::now();
      if (now >= until) return std::nullopt;
      std::this_thread::sleep_until(std::min(until, now + std::chrono::milliseconds(8)));
    }
  }

  double scale() const override {
    const SDL_Surface* surface = SDL_GetWindowSurface(window_);
    if (surface == nullptr) return 1;
    return std::min(1.0 * surface->w / shown_.width, 1.0 * surface->h / shown_.height);
  }

  bool visible() const override {
    const std::string_view driver = SDL_GetCurrentVideoDriver();
    return driver != "offscreen" && driver != "dummy";
  }

 private:
  // As large as fits, in the middle. A whole number of pixels to a unit keeps small units even.
  SDL_Rect picture_area(const SDL_Surface& surface) const {
    double factor = scale();
    const double unit = factor * shown_.width / std::max(shown_.columns, 1);
    if (unit > 1.01 && unit - std::floor(unit) < unit / 5) factor *= std::floor(unit) / unit;
    const auto width = static_cast<int>(std::lround(shown_.width * factor));
    const auto height = static_cast<int>(std::lround(shown_.height * factor));
    return {(surface.w - width) / 2, (surface.h - height) / 2, width, height};
  }

  void paint() {
    SDL_Surface* const surface = SDL_GetWindowSurface(window_);
    if (surface == nullptr || shown_.colors.empty()) return;
    SDL_Surface* const picture =
        SDL_CreateRGBSurfaceWithFormatFrom(shown_.colors.data(), shown_.columns, shown_.rows, 32,
                                           4 * shown_.columns, SDL_PIXELFORMAT_RGB888);
    SDL_Rect area = picture_area(*surface);
    if (area.w != surface->w || area.h != surface->h) {
      SDL_FillRect(surface, nullptr, SDL_MapRGB(surface->format, 24, 24, 28));
    }
    SDL_BlitScaled(picture, nullptr, surface, &area);  // by nearest pixel, so edges stay crisp
    SDL_FreeSurface(picture);
    SDL_UpdateWindowSurface(window_);
  }

  std::optional<WindowEvent> translate(const SDL_Event& event) {
    const auto typed = [this](char key) {
      return key == 0 ? std::nullopt
                      : std::optional(WindowEvent{repeating_ ? Kind::key_repeat : Kind::key, key});
    };
    switch (event.type) {
      case SDL_QUIT: return WindowEvent{Kind::close};
      case SDL_TEXTINPUT: return typed(event.text.text[1] == 0 ? event.text.text[0] : '\0');
      case SDL_KEYDOWN:
        repeating_ = event.key.repeat != 0;  // the text that follows does not say
        if (const auto control = control_of(event.key.keysym); control && !repeating_)
          return control;
        if (event.key.keysym.sym == SDLK_q && (event.key.keysym.mod & KMOD_CTRL) != 0)
          return WindowEvent{Kind::close};
        return typed(character_of(event.key.keysym.sym));
      case SDL_MOUSEBUTTONDOWN: return click(event.button.x, event.button.y);
      case SDL_WINDOWEVENT:
        if (event.window.event == SDL_WINDOWEVENT_EXPOSED) paint();
        if (event.window.event != SDL_WINDOWEVENT_SIZE_CHANGED) return std::nullopt;
        paint();
        return WindowEvent{Kind::resize};
      default: return std::nullopt;
    }
  }

  std::optional<WindowEvent> click(int x, int y) const {
    const SDL_Surface* surface = SDL_GetWindowSurface(window_);
    if (surface == nullptr) return std::nullopt;
    const SDL_Rect area = picture_area(*surface);
    return WindowEvent{Kind::click, 0, (x - area.x) * shown_.width / std::max(area.w, 1),
                       (y - area.y) * shown_.height / std::max(area.h, 1)};
  }

  SDL_Window* window_ = nullptr;
  Frame shown_;
  bool repeating_ = false;
  std::function<void(std::span<int16_t>)> render_;
};

}  // namespace

Desktop* mipsoc_make_desktop() { return new SdlDesktop; }

}  // namespace mipsoc

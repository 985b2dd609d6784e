// Draws hailshot's sprites as instances on OpenGL ES 3.0. Copy this file into your game.
// To use another loader, such as glad, include its header before this one.
#pragma once

#ifndef GL_ES_VERSION_3_0
#include <GLES3/gl3.h>
#endif

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <type_traits>
#include <vector>

#include <hailshot/draw.hpp>

/// Its context must be current for as long as it lives. It fills the current viewport with the camera's view.
/// A draw sets the program, vertex array, array buffer, texture unit 0 and blending, and leaves them so.
class gles_backend {
 public:
  struct texture {
    GLuint name;
    bool adds_light = false;  // Otherwise it covers what is under it, by its alpha.
  };

  /// One field of every entity, as `pool.columns()` gives it in the `soa` layout.
  template <class... Allowed>
  struct column {
    column() = default;
    template <class T>
      requires(sizeof...(Allowed) == 0 ? (std::is_integral_v<T> || std::is_enum_v<T>) && sizeof(T) <= 4
                                       : (std::is_same_v<std::remove_const_t<T>, Allowed> || ...))
    column(std::span<T> field) : bytes(std::as_bytes(field)), stride(sizeof(T)) {}
    std::span<const std::byte> bytes;
    std::size_t stride = 0;  // 0 for a column that was left out.
  };
  using integer_column = column<>;

  /// The members of `hail::look`, for a whole pool. All but `x` and `y` may be left out.
  struct look_columns {
    column<float> x, y;
    integer_column kind{};
    column<hail::angle> heading{};
    column<float> vx{}, vy{};  // A direction to face, in place of `heading`.
    column<float> scale{};
    column<std::uint32_t> tint{};
    integer_column age{};
  };

  /// Three uniform vectors for each fit the 256 that every implementation has.
  static constexpr std::size_t most_column_sprites = 64;

  /// A batch of more than `instances` sprites takes several calls. The default stays in the cache.
  explicit gles_backend(std::size_t instances = 4096)
      : storage_(instances + 3), instanced_(link(instance_shader)), columnar_(link(column_shader)) {
    glGenVertexArrays(1, &instance_array_);
    glGenVertexArrays(1, &column_array_);
    glGenBuffers(attributes, buffers_);
    glBindVertexArray(instance_array_);
    glBindBuffer(GL_ARRAY_BUFFER, buffers_[0]);
    point_at(0, 2, GL_FLOAT, false, sizeof(hail::instance), offsetof(hail::instance, origin));
    point_at(1, 2, GL_FLOAT, false, sizeof(hail::instance), offsetof(hail::instance, across));
    point_at(2, 2, GL_FLOAT, false, sizeof(hail::instance), offsetof(hail::instance, down));
    point_at(3, 4, GL_FLOAT, false, sizeof(hail::instance), offsetof(hail::instance, area));
    point_at(4, 4, GL_UNSIGNED_BYTE, true, sizeof(hail::instance), offsetof(hail::instance, tint));
  }
  gles_backend(const gles_backend&) = delete;
  gles_backend& operator=(const gles_backend&) = delete;
  ~gles_backend() {
    glDeleteBuffers(attributes, buffers_);
    glDeleteVertexArrays(1, &column_array_);
    glDeleteVertexArrays(1, &instance_array_);
    glDeleteProgram(columnar_);
    glDeleteProgram(instanced_);
  }

  /// The cause of the last false result.
  [[nodiscard]] const std::string& error() const { return error_; }

  /// Takes the sources that `hail::draw` takes. A sprite's `texture` is its place in `textures`.
  template <class... Sources>
  bool draw(std::span<const texture> textures, hail::sprite_view sprites, const hail::camera& camera,
            const Sources&... sources) {
    bool all_drawn = true;
    const auto submit = [&](const hail::instance_batch<hail::instance>& batch) {
      all_drawn &=
          batch.texture < textures.size()
              ? draw_instances(textures[batch.texture], camera, batch.instances)
              : fail("a sprite uses texture " + std::to_string(batch.texture) + ", which was not given");
    };
    hail::draw(hail::instance_buffer(aligned_storage()), sprites, camera, submit, sources...);
    return all_drawn;
  }

  /// One draw call. The instances are in pixels, so only the camera's size counts.
  bool draw_instances(texture image, const hail::camera& camera, std::span<const hail::instance> instances) {
    if (!begin(instanced_, instance_array_, image, camera)) return false;
    upload(buffers_[0], std::as_bytes(instances));
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, static_cast<GLsizei>(instances.size()));
    return true;
  }

  /// Uploads a pool's columns as they are, and leaves all the arithmetic to the GPU. It is one draw call in
  /// the pool's order, so it ignores each sprite's `texture` and `layer`. A kind beyond `sprites` is not
  /// drawn.
  bool draw_columns(texture image, std::span<const hail::sprite> sprites, const hail::camera& camera,
                    const look_columns& looks) {
    if (sprites.size() > most_column_sprites) return fail("draw_columns takes at most 64 sprites");
    if (!begin(columnar_, column_array_, image, camera)) return false;
    set_sprites(sprites);
    glUniform3f(glGetUniformLocation(columnar_, "camera"), camera.corner.x, camera.corner.y, camera.zoom);

    const std::size_t count = looks.x.bytes.size() / sizeof(float);
    bool same_lengths = true;
    GLuint location = 0;
    const auto attach = [&](const auto& field, GLint parts, GLenum type, bool normalised, float usual) {
      if (field.stride == 0) {
        glDisableVertexAttribArray(location);
        glVertexAttrib4f(location, usual, usual, usual, usual);
      } else {
        same_lengths &= field.bytes.size() == count * field.stride;
        upload(buffers_[location], field.bytes);
        point_at(location, parts, type, normalised, field.stride, 0);
      }
      ++location;
    };
    const auto attach_integers = [&](const integer_column& field) {
      const GLenum narrow = field.stride == 1 ? GL_UNSIGNED_BYTE : GL_UNSIGNED_SHORT;
      attach(field, 1, field.stride == 4 ? GL_INT : narrow, false, 0);
    };
    for (const column<float>& field : {looks.x, looks.y, looks.vx, looks.vy})
      attach(field, 1, GL_FLOAT, false, 0);
    attach(looks.heading, 1, GL_INT, true, 0);
    attach(looks.scale, 1, GL_FLOAT, false, 1);
    attach(looks.tint, 4, GL_UNSIGNED_BYTE, true, 1);
    attach_integers(looks.kind);
    attach_integers(looks.age);
    if (!same_lengths) return fail("the columns differ in length");
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, static_cast<GLsizei>(count));
    return true;
  }

 private:
  static constexpr GLsizei attributes = 9;

  static constexpr const char* vertex_prelude = R"(#version 300 es
    uniform vec2 screen;
    out vec2 uv;
    out vec4 color;
    vec2 corner() { return vec2(gl_VertexID & 1, gl_VertexID >> 1); }
    vec4 clip(vec2 pixel) { return vec4((pixel / screen * 2.0 - 1.0) * vec2(1, -1), 0, 1); }
  )";

  static constexpr const char* instance_shader = R"(
    layout(location = 0) in vec2 origin;
    layout(location = 1) in vec2 across;
    layout(location = 2) in vec2 down;
    layout(location = 3) in vec4 area;
    layout(location = 4) in vec4 tint;
    void main() {
      gl_Position = clip(origin + across * corner().x + down * corner().y);
      uv = area.xy + area.zw * corner();
      color = tint;
    }
  )";

  static constexpr const char* column_shader = R"(
    layout(location = 0) in float x;
    layout(location = 1) in float y;
    layout(location = 2) in float vx;
    layout(location = 3) in float vy;
    layout(location = 4) in float half_turns;
    layout(location = 5) in float scale;
    layout(location = 6) in vec4 tint;
    layout(location = 7) in float kind;
    layout(location = 8) in float age;
    uniform vec3 camera;
    uniform int kinds;
    uniform vec4 sprites[3 * 64];
    void main() {
      bool known = kind >= 0.0 && kind < float(kinds);
      int first = known ? 3 * int(kind) : 0;
      vec4 box = sprites[first], area = sprites[first + 1], strip = sprites[first + 2];

      float size = max(abs(vx), abs(vy)), turn = half_turns * 3.14159265;
      vec2 facing = size > 0.0 ? normalize(vec2(vx, vy) / size) : vec2(cos(turn), sin(turn));
      vec2 offset = (box.xy + box.zw * corner()) * scale;
      vec2 world = vec2(x, y) - camera.xy + facing * offset.x + vec2(-facing.y, facing.x) * offset.y;
      gl_Position = clip(known ? world * camera.z : vec2(0));

      int shown = max(int(age), 0) / int(strip.y), frames = int(strip.x);
      int frame = strip.w != 0.0 ? shown % frames : min(shown, frames - 1);
      uv = area.xy + area.zw * corner() + vec2(float(frame) * strip.z, 0);
      color = tint;
    }
  )";

  static constexpr const char* fragment_shader = R"(#version 300 es
    precision highp float;
    uniform sampler2D image;
    in vec2 uv;
    in vec4 color;
    out vec4 pixel;
    void main() { pixel = texture(image, uv) * color; }
  )";

  /// Starts at a cache line, as one of any four instances does. From elsewhere, the driver's copy can be ten
  /// times slower on AMD processors.
  std::span<hail::instance> aligned_storage() {
    std::size_t first = 0;
    while (first < 3 && reinterpret_cast<std::uintptr_t>(&storage_[first]) % 64 != 0) ++first;
    return std::span(storage_).subspan(first, storage_.size() - 3);
  }

  bool fail(std::string cause) {
    error_ = std::move(cause);
    return false;
  }

  /// Gives 0 if the driver refuses the shaders.
  GLuint link(const char* vertex_main) {
    const GLuint program = glCreateProgram();
    const auto attach = [program](GLenum stage, std::initializer_list<const char*> text) {
      const GLuint shader = glCreateShader(stage);
      glShaderSource(shader, static_cast<GLsizei>(text.size()), text.begin(), nullptr);
      glCompileShader(shader);
      glAttachShader(program, shader);
      glDeleteShader(shader);
    };
    attach(GL_VERTEX_SHADER, {vertex_prelude, vertex_main});
    attach(GL_FRAGMENT_SHADER, {fragment_shader});
    glLinkProgram(program);
    GLint linked = 0;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked != 0) return program;
    char log[512]{};
    glGetProgramInfoLog(program, sizeof log, nullptr, log);
    glDeleteProgram(program);
    fail(std::string("the shaders need a current OpenGL ES 3.0 context. ") + log);
    return 0;
  }

  static bool begin(GLuint program, GLuint vertex_array, texture image, const hail::camera& camera) {
    if (program == 0) return false;
    glUseProgram(program);
    glUniform2f(glGetUniformLocation(program, "screen"), camera.width, camera.height);
    glBindVertexArray(vertex_array);
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_2D, image.name);
    glEnable(GL_BLEND);
    const GLenum kept = image.adds_light ? GL_ONE : GL_ONE_MINUS_SRC_ALPHA;
    glBlendFuncSeparate(GL_SRC_ALPHA, kept, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    return true;
  }

  /// glBufferData gives the buffer new storage, so it does not wait for draws that still read the old.
  static void upload(GLuint buffer, std::span<const std::byte> bytes) {
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(bytes.size()), bytes.data(), GL_STREAM_DRAW);
  }

  /// Feeds an attribute from the bound buffer, with one value for each instance.
  static void point_at(GLuint location, GLint parts, GLenum type, bool normalised, std::size_t stride,
                       std::size_t offset) {
    glEnableVertexAttribArray(location);
    glVertexAttribPointer(location, parts, type, normalised, static_cast<GLsizei>(stride),
                          reinterpret_cast<const void*>(offset));  // NOLINT(performance-no-int-to-ptr)
    glVertexAttribDivisor(location, 1);
  }

  void set_sprites(std::span<const hail::sprite> sprites) const {
    const auto count = [](std::uint32_t n) { return static_cast<float>(hail::greater(n, 1)); };
    std::vector<float> table;
    for (const hail::sprite& s : sprites) {
      table.insert(table.end(), {-s.pivot.x * s.width, -s.pivot.y * s.height, s.width, s.height});
      table.insert(table.end(), {s.area.x, s.area.y, s.area.width, s.area.height});
      table.insert(table.end(), {count(s.frames), count(s.ticks_per_frame), s.area.width + s.frame_gap,
                                 s.loops ? 1.0F : 0.0F});
    }
    const auto kinds = static_cast<GLsizei>(sprites.size());
    glUniform1i(glGetUniformLocation(columnar_, "kinds"), kinds);
    glUniform4fv(glGetUniformLocation(columnar_, "sprites"), 3 * kinds, table.data());
  }

  std::string error_;
  std::vector<hail::instance> storage_;
  GLuint instanced_, columnar_;
  GLuint instance_array_ = 0, column_array_ = 0;
  GLuint buffers_[attributes]{};
};

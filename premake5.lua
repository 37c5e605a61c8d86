-- The build description, for premake 5 and premake 4. `./dev` generates sources, then runs it.

if not workspace then
  workspace = solution
  function filter(term)
    configuration(type(term) == "string" and term:gsub("^configurations:", "") or {})
  end
  function symbols()
    flags({ "Symbols" })
  end
end

local LIBRARIES = {
  engine = "sdl2 cglm stb freetype2 harfbuzz fribidi fontconfig libxxhash openal sndfile"
    .. " libmpg123 glu",
  physics = "bullet-float64", -- In single precision, rays and sweeps are a centimetre out.
  host = "luajit",
  import = "assimp SDL2_image cglm stb libxxhash tinygltf",
  tests = "check",
}

local DEFINES = { "_GNU_SOURCE" }
local INCLUDES = { "native", "build/generated", "build/generated/glad/include" }

--- The words that pkg-config prints.
---@param option string
---@param packages string
---@return string[]
local function pkg_config(option, packages)
  local words = {}
  for word in io.popen("pkg-config " .. option .. " " .. packages):read("*a"):gmatch("%S+") do
    words[#words + 1] = word:gsub("^%-I", "-isystem"):gsub("^%-l", "")
  end
  return words
end

--- Compiles and links the current project against pkg-config packages.
---@param packages string
local function use(packages)
  buildoptions(pkg_config("--cflags", packages))
  linkoptions(pkg_config("--libs-only-L --libs-only-other", packages))
  links(pkg_config("--libs-only-l", packages))
end

--- Starts a program that lands in build/.
---@param name string
local function program(name)
  project(name)
  kind("ConsoleApp")
  language("C")
  location("build/make")
  targetdir("build")
  buildoptions({ "-std=c11" })
  links({ "m", "dl", "pthread" })
  filter("configurations:sanitize")
  targetname(name .. "-sanitize")
  filter({})
end

--- Adds the native layer, without the importer.
local function engine_sources()
  files({ "native/**.c", "build/generated/glad/src/gl.c" })
  excludes({ "native/import/*.c" })
  links({ "bullet-adapter", "stdc++", "meshoptimizer" })
  use(LIBRARIES.engine .. " " .. LIBRARIES.physics)
end

workspace("Lluna")
configurations({ "release", "sanitize" })
location("build/make")
defines(DEFINES)
includedirs(INCLUDES)
buildoptions({ "-Wall", "-Wextra", "-Wshadow", "-fvisibility=hidden" })
symbols("On")

filter("configurations:release")
buildoptions({ "-O2", "-fno-math-errno" })

filter("configurations:sanitize")
buildoptions({ "-O1", "-fsanitize=address,undefined", "-fno-sanitize-recover=all" })
linkoptions({ "-fsanitize=address,undefined" })

filter({})

project("bullet-adapter")
kind("StaticLib")
language("C++")
location("build/make")
targetdir("build/make")
files({ "native/physics/bullet/*.cpp" })
buildoptions({ "-std=c++17" })
buildoptions(pkg_config("--cflags", LIBRARIES.physics))
filter("configurations:sanitize")
targetname("bullet-adapter-sanitize")
filter({})

project("gltf-adapter")
kind("StaticLib")
language("C++")
location("build/make")
targetdir("build/make")
files({ "native/import/*.cpp" })
buildoptions({ "-std=c++17" })

program("lluna")
engine_sources()
use(LIBRARIES.host)
linkoptions({ "-rdynamic" }) -- The FFI looks the ll_ functions up in the program itself.

program("lluna-import")
files({ "native/import/*.c", "native/cooked/writer.c", "native/base/*.c" })
links({ "gltf-adapter", "stdc++" })
use(LIBRARIES.import)
links({ "meshoptimizer" })

program("tests")
linkoptions({ "-Wl,--no-as-needed" }) -- Check is a static library that comes after libm.
engine_sources()
files({ "tests/*.c" })
excludes({ "native/host/*.c" })
use(LIBRARIES.tests)

-- clang-tidy compiles every file with these.
local all = table.concat(
  { LIBRARIES.engine, LIBRARIES.physics, LIBRARIES.host, LIBRARIES.import, LIBRARIES.tests },
  " "
)
os.mkdir("build/make")
local flags_file = assert(io.open("build/make/compile_flags.txt", "w"))
flags_file:write("-D", table.concat(DEFINES, " -D"), " -I", table.concat(INCLUDES, " -I"), " ")
flags_file:write(table.concat(pkg_config("--cflags", all), " "), "\n")
flags_file:close()

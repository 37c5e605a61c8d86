-- Makes the platformer's sounds. From the checkout: luajit tools/art/platformer_sounds.lua

local sound = require("tools.art.sound")

local FOLDER = "projects/platformer/assets/sounds/"
local BELL = { wave = "bell", decay = 0.18, release = 0.3 }

--- An effect of notes that all begin at once.
---@param name string
---@param peak number
---@param ... art.Voice The longest comes first.
local function effect(name, peak, ...)
  local track = sound.track((...).seconds + 0.06)
  for _, voice in ipairs({ ... }) do
    track:note(0, voice)
  end
  track:save(FOLDER .. name .. ".ogg", peak)
end

effect("jump", 0.35, { wave = "triangle", pitch = 280, slide = 620, seconds = 0.13, decay = 0.15 })
effect(
  "flip",
  0.35,
  { wave = "triangle", pitch = 420, slide = 1050, seconds = 0.18, decay = 0.15 },
  { wave = "noise", seconds = 0.15, attack = 0.06, cutoff = 900, cutoff_end = 3000, volume = 0.6 }
)
effect(
  "land",
  0.3,
  { pitch = 130, slide = 55, seconds = 0.08, decay = 0.05 },
  { wave = "noise", seconds = 0.06, decay = 0.03, cutoff = 1100 }
)
effect("hurt", 0.45, { wave = "saw", pitch = 420, slide = 120, seconds = 0.25, cutoff = 2200 })
effect("fall", 0.4, { pitch = 900, slide = 220, seconds = 0.4, decay = 0.4, vibrato = 0.8 })
effect(
  "spring",
  0.7,
  { wave = "triangle", pitch = 130, slide = 700, seconds = 0.4, decay = 0.25, vibrato = 3 }
)
effect("stomp", 0.5, { wave = "square", pitch = 520, slide = 90, seconds = 0.14, cutoff = 1800 })
effect(
  "crumble",
  0.8,
  { wave = "noise", seconds = 0.8, decay = 0.4, cutoff = 900, cutoff_end = 200 }
)
effect("click", 0.3, { wave = "bell", pitch = "G5", seconds = 0.1, decay = 0.05 })

sound.track(0.4):play(BELL, "G5 C6", 0.12):save(FOLDER .. "coin.ogg", 0.3)
sound.track(1.2):play(BELL, "C6 E6 G6 B6 D7", 0.14):echo(0.2, 0.3):save(FOLDER .. "gem.ogg", 0.5)
sound.track(0.9):play(BELL, "G4 C5 E5+G5 -", 0.2):save(FOLDER .. "checkpoint.ogg", 0.6)
sound
  .track(2.6)
  :play(
    { wave = "square", cutoff = 2400, decay = 0.8 },
    "G4 C5 E5 G5 - E5 F5 A5 C6+E5 - - - - -",
    0.26
  )
  :play({ wave = "triangle", decay = 0.9 }, "C3 - - - - - F3 - C3+G3 - - - - -", 0.26)
  :echo(0.26, 0.2)
  :save(FOLDER .. "fanfare.ogg", 0.6)

local DAY_TUNE = [[
  E5 . G5 A5 G5 - E5 C5 | D5 - E5 . A4 - . C5 | F5 . A5 C6 A5 - F5 E5 | D5 - - G4 B4 D5 G5 . |
  E5 . G5 A5 C6 - B5 G5 | A5 - E5 . C5 - D5 E5 | F5 - D5 . G5 - B4 D5 | C5 - - - . . . . |
  A4 C5 F5 - E5 - C5 . | G4 C5 E5 - D5 - C5 . | F4 A4 D5 - F5 - A5 . | G5 - F5 - E5 - D5 . |
  A5 . A5 G5 F5 - C5 . | G5 . G5 F5 E5 - C5 . | D5 E5 F5 A5 G5 - B4 - | C5 - - - . G4 C5 D5 |
]]
local DAY_BASS = [[
  C3 G3 C3 G3 | A2 E3 A2 E3 | F2 C3 F2 C3 | G2 D3 G2 B2 | C3 G3 C3 G3 | A2 E3 A2 E3 | D3 A2 G2 D3 |
  C3 G2 C3 E3 | F2 C3 F2 C3 | C3 G3 C3 G3 | D3 A3 D3 A3 | G2 D3 G2 D3 | F2 C3 F2 C3 | C3 G3 C3 G3 |
  D3 A2 G2 D3 | C3 G2 C3 . |
]]
sound
  .loop({ tempo = 126, beats = 64 })
  :play({ wave = "bell", decay = 0.35, release = 0.15 }, DAY_TUNE)
  :echo(0.357, 0.22)
  :play({ wave = "triangle", decay = 0.25, volume = 0.9 }, DAY_BASS, 1)
  :play({ pitch = 120, slide = 45, seconds = 0.08, decay = 0.07, volume = 0.7 }, "x . . . x . . x")
  :play(sound.HAT, ". x . x . x x x")
  :save(FOLDER .. "day.ogg")

local NIGHT_TUNE = [[
  E5 - - A5 B5 - C6 - | A5 - - - . . E5 F5 | G5 - - E5 C6 - G5 - | B5 - - - D5 - . . |
  E5 - - A5 B5 - C6 - | E6 - - C6 A5 - . . | D6 - C6 - A5 - F5 - | G#5 - - - B5 - . . |
]]
local NIGHT_CHORDS = [[
  A2 E3 A3 C4 E4 C4 A3 E3 | F2 C3 F3 A3 C4 A3 F3 C3 | C3 G3 C4 E4 G4 E4 C4 G3 |
  G2 D3 G3 B3 D4 B3 G3 D3 | A2 E3 A3 C4 E4 C4 A3 E3 | F2 C3 F3 A3 C4 A3 F3 C3 |
  D3 A3 D4 F4 A4 F4 D4 A3 | E3 B3 E4 G#4 B4 G#4 E4 B3 |
]]
sound
  .loop({ tempo = 100, beats = 32 })
  :play({ wave = "bell", decay = 0.6, release = 0.4 }, NIGHT_TUNE)
  :play({ wave = "triangle", decay = 0.3, release = 0.2, volume = 0.6 }, NIGHT_CHORDS)
  :echo(0.45, 0.35)
  :save(FOLDER .. "night.ogg")

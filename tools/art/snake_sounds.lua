-- Makes the snake game's sounds. From the checkout: luajit tools/art/snake_sounds.lua

local sound = require("tools.art.sound")

local FOLDER = "projects/snake/assets/sounds/"

local BELL = { wave = "bell", decay = 0.25, release = 0.3 }
local MARIMBA = { wave = "bell", decay = 0.16, release = 0.15, volume = 0.7 }
local BASS = { wave = "triangle", decay = 0.4 }
local HORN = { wave = "square", cutoff = 2200, vibrato = 0.12, volume = 0.45, release = 0.1 }
local STRUM = { wave = "saw", cutoff = 1500, decay = 0.1, volume = 0.3 }

local crunch =
  sound.track(0.3):note(0.08, { pitch = 420, slide = 150, seconds = 0.13, volume = 0.6 })
for bite = 0, 2 do
  crunch:note(bite * 0.045, { wave = "noise", decay = 0.02, cutoff = 5000 - 1200 * bite })
end
crunch:save(FOLDER .. "crunch.ogg")

sound
  .track(0.1)
  :note(0, { pitch = 700, slide = 1100, decay = 0.03 })
  :save(FOLDER .. "click.ogg", 0.5)
sound.track(0.5):play(BELL, "C5 G5", 0.12):save(FOLDER .. "streak.ogg")
sound.track(1.3):play(BELL, "G4 . G4", 0.7):save(FOLDER .. "ready.ogg", 0.5)
sound.track(0.7):play(BELL, "G5+C5 -"):save(FOLDER .. "go.ogg", 0.6)
sound.track(1):play(BELL, "C6 E6 G6 C7", 0.12):echo(0.12, 0.4):save(FOLDER .. "golden.ogg")
sound.track(1.3):play(BELL, "C5 E5 G5 C6 . G5 C6+E6 -", 0.18):save(FOLDER .. "open.ogg", 0.7)

local crash = sound.track(0.6):note(0, sound.KICK)
crash:note(0, { wave = "noise", seconds = 0.4, decay = 0.12, cutoff = 3000, cutoff_end = 200 })
crash:note(0.04, { wave = "triangle", pitch = 330, slide = 70, seconds = 0.45, vibrato = 1.5 })
crash:save(FOLDER .. "crash.ogg")

local won = sound.track(3):play(HORN, "G4 C5 E5 G5 - E5 G5 - A5 B5 C6+G5+E5 - - - - - - -", 0.28)
won:play(BASS, "C3 - - E3 - - F3 - G3 - C3 - - - - -", 0.28):save(FOLDER .. "won.ogg")
sound.track(2.2):play(HORN, "G4 F#4 F4 E4 - - -", 0.55):save(FOLDER .. "lost.ogg", 0.5)

-- Loops that are heard from where their object is.
local chime = sound.loop({ tempo = 120, beats = 2 }):play(BELL, "E6 B6 G#6 . . . . .", 0.25)
chime:echo(0.375, 0.3):save(FOLDER .. "chime.ogg", 0.5)

local hiss = sound.loop({ tempo = 60, beats = 1 })
hiss:play({ wave = "noise", attack = 0.1, release = 0.2, cutoff = 5000 }, "x", 0.25)
hiss:save(FOLDER .. "hiss.ogg", 0.2)

local rumble = sound.loop({ tempo = 120, beats = 4 })
rumble:play({ wave = "noise", attack = 0.1, release = 0.3, cutoff = 300, volume = 5 }, "x")
rumble:play({ pitch = 110, slide = 60, decay = 0.07, volume = 0.6 }, "x . x x . x . x", 0.25)
rumble:save(FOLDER .. "rumble.ogg")

local orchard = sound.loop({ tempo = 124, beats = 64 })
orchard:play(
  MARIMBA,
  [[E5 . G5 E5 C5 . D5 E5 | A4 . C5 . E5 - . . | F5 . A5 F5 C5 . D5 F5 | D5 . B4 . G4 - . .
    E5 . G5 E5 C5 . D5 E5 | A5 . G5 . E5 - C5 . | F5 E5 D5 C5 D5 . B4 . | C5 - . . . . . .
    G5 - . G5 A5 G5 E5 . | . C5 E5 A5 G5 - E5 . | A5 - . A5 C6 A5 F5 . | . D5 G5 B5 A5 - G5 .
    C6 . G5 . E5 G5 C6 . | A5 . E5 . C5 E5 A5 . | A5 G5 F5 E5 D5 . G5 . | C5 . G4 . C5 - . .]]
)
orchard:echo(0.75 * orchard.beat, 0.22)
orchard:play(
  BASS,
  [[C3 . G2 . | A2 . E3 . | F2 . C3 . | G2 . D3 B2
    C3 . G2 . | A2 . E3 . | F2 . G2 . | C3 G2 C3 .]],
  1
)
orchard:play(
  STRUM,
  [[. E4+G4 . E4+G4 | . E4+A4 . E4+A4 | . F4+A4 . F4+A4 | . D4+G4 . D4+G4
    . E4+G4 . E4+G4 | . E4+A4 . E4+A4 | . F4+A4 . D4+G4 | . E4+G4 . E4+G4]],
  1
)
orchard:play(sound.KICK, "x . . . x . . ."):play(sound.HAT, ". x . x . x x x")
orchard:save(FOLDER .. "orchard.ogg", 0.6)

local canyon = sound.loop({ tempo = 138, beats = 64 })
canyon:play(
  HORN,
  [[D5 - - Eb5 F#5 - G5 - | A5 - - - - - . . | G5 - F#5 - Eb5 - C5 Eb5 | D5 - - - - - . .
    D5 - - Eb5 F#5 - G5 - | A5 - Bb5 - A5 - G5 A5 | G5 F#5 Eb5 - C5 - Eb5 - | D5 - - - . . . .
    A5 A5 . A5 Bb5 A5 G5 . | A5 . D6 . A5 - . . | G5 G5 . G5 A5 G5 Eb5 . | F#5 . A5 . F#5 - . .
    D6 - C6 Bb5 A5 - G5 F#5 | A5 - G5 F#5 D5 - . . | Eb5 G5 F#5 Eb5 C5 - Eb5 - | D5 - - - . . . .]]
)
canyon:echo(0.75 * canyon.beat, 0.3)
canyon:play(
  BASS,
  "D3 . . D3 A2 . D3 . | D3 . . D3 A2 . D3 . | C3 . . C3 G2 . Eb3 . | D3 . . D3 A2 . C3 ."
)
canyon:play(sound.KICK, "x . . x x . . ."):play(sound.SNARE, ". . x . . . x .")
canyon:play(sound.HAT, "x . x x", 0.25):save(FOLDER .. "canyon.ogg", 0.6)

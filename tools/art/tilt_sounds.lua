-- Makes the sounds of projects/tilt. From the checkout's root: luajit tools/art/tilt_sounds.lua

local sound = require("tools.art.sound")

local FOLDER = "projects/tilt/assets/sounds/"

local BELL = { wave = "bell", decay = 0.16, release = 0.3 }
local MALLET = { wave = "bell", decay = 0.11, release = 0.15, volume = 0.55 }
local HORN = { wave = "square", cutoff = 1800, decay = 0.6, release = 0.12 }

math.randomseed(1)

sound
  .track(0.08)
  :note(0, { pitch = 900, slide = 620, seconds = 0.04, decay = 0.012, attack = 0.0005 })
  :note(0, { wave = "noise", seconds = 0.01, decay = 0.004, cutoff = 5000, attack = 0.0005 })
  :save(FOLDER .. "knock.wav", 0.7)
sound
  .track(0.14)
  :note(0, { pitch = 260, slide = 720, seconds = 0.07, decay = 0.06 })
  :save(FOLDER .. "drop.wav", 0.4)
sound
  .track(0.25)
  :note(
    0,
    { wave = "triangle", pitch = 170, slide = 420, seconds = 0.18, decay = 0.1, vibrato = 2 }
  )
  :save(FOLDER .. "bumper.wav", 0.6)
sound
  .track(0.5)
  :note(0, { wave = "triangle", pitch = 520, slide = 90, seconds = 0.42, decay = 0.3 })
  :save(FOLDER .. "lost.ogg", 0.55)
sound
  .track(0.18)
  :note(0, { wave = "triangle", pitch = "F4", seconds = 0.1, decay = 0.1 })
  :save(FOLDER .. "tick.wav", 0.55)

sound.track(0.5):play(HORN, "F4+C5+F5 - -", 0.2):save(FOLDER .. "go.ogg", 0.5)
sound.track(0.6):play(BELL, "C5 F5 -", 0.14):save(FOLDER .. "gate.ogg", 0.55)
sound.track(0.9):play(BELL, ". . A5 C6 F6 -", 0.16):save(FOLDER .. "goal.ogg", 0.5)
sound.track(1.3):play(HORN, "F4 A4 C5 A4 C5+F5 - - -", 0.24):save(FOLDER .. "cleared.ogg", 0.6)
sound.track(1.5):play(HORN, "C4 B3 Bb3 A3 - -", 0.42):save(FOLDER .. "failed.ogg", 0.55)
sound
  .track(3)
  :play(HORN, "C4 F4 A4 C5 - A4 Bb4+D5 - C5+E5 - F4+A4+C5+F5 - - - -", 0.3)
  :echo(0.15, 0.25)
  :save(FOLDER .. "fanfare.ogg", 0.7)

local TUNE = [[
  A4 . C5 . F5 . C5 A4 | . D5 . A4 F4 . A4 . | Bb4 . D5 . F5 . D5 Bb4 | C5 . E5 G5 . E5 C5 . |
  A5 . F5 . C5 . F5 A5 | . F5 . D5 A4 . D5 . | Bb4 D5 G5 . F5 . D5 . | E5 . C5 . G4 . . . |
  . . F4 A4 . . C5 . | . . E4 A4 . . C5 . | . . F4 Bb4 . . D5 . | . C5 . A4 . F4 . . |
  . . G4 Bb4 . . D5 . | . . F4 A4 . . D5 . | D5 . F5 . D5 . Bb4 . | G4 . Bb4 . C5 . E5 .
]]
local BASS = [[
  F2 . C3 F2 | D2 . A2 D2 | Bb2 . F2 Bb2 | C3 . G2 C3 |
  F2 . C3 F2 | D2 . A2 D2 | G2 . D3 G2 | C3 . G2 E2 |
  F2 . C3 . | A2 . E2 . | Bb2 . F2 . | F2 . C3 . | G2 . D3 . | D2 . A2 . | Bb2 . F2 . | C3 . G2 E2
]]

sound
  .loop({ tempo = 116, beats = 64 })
  :play(MALLET, TUNE)
  :echo(0.388, 0.22)
  :play({ wave = "triangle", decay = 0.3, volume = 0.7 }, BASS, 1)
  :play(sound.HAT, ". x . x . x x x")
  :save(FOLDER .. "music.ogg", 0.6)

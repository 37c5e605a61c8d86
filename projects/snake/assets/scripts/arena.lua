-- The rules of an arena: eat enough apples to open the burrow, and reach it with a life to spare.

local engine = require("engine")
local profile = require("scripts.profile")
local run = require("scripts.run")
local field, vec3 = engine.field, engine.vec3

---@class Arena: engine.Behaviour
---@field title string
---@field goal integer
---@field next_arena engine.Asset?
---@field streak_time number
---@field player engine.Object
---@field burrow engine.Object
---@field crop engine.Object
---@field popup engine.Asset
---@field confetti engine.Asset
---@field sounds table<string, engine.Asset>
---@field snake Snake
---@field home { position: engine.Vec3, rotation: engine.Quat }
---@field eaten integer
---@field streak integer Multiplies the next apple's points
---@field streak_left number Seconds
---@field outcome? "won"|"lost"
---@field announced engine.Signal Emits a text for the player
---@field shaken engine.Signal
---@field ended engine.Signal Emits whether the score is a new best
local Arena = engine.behaviour("Arena", {
  title = field.string("Arena"),
  goal = field.integer(12, { min = 1, tooltip = "Apples that open the burrow" }),
  next_arena = field.asset("scene", nil, { tooltip = "With none, the burrow wins the game" }),
  streak_time = field.number(3, { min = 0.1, unit = "s", tooltip = "To reach the next apple" }),
  player = field.object(),
  burrow = field.object({ tooltip = "Enabled when the goal is reached" }),
  crop = field.object(),
  popup = field.asset("prefab", "assets/prefabs/popup.prefab"),
  confetti = field.asset("prefab", "assets/prefabs/confetti.prefab"),
  sounds = field.record({
    ready = field.asset("audio"),
    go = field.asset("audio"),
    streak = field.asset("audio"),
    open = field.asset("audio"),
    crash = field.asset("audio"),
    won = field.asset("audio"),
    lost = field.asset("audio"),
  }),
}, { order = -5 })

local LONGEST_STREAK = 5
local POINTS_A_SEGMENT = 5
local POINTS_A_LIFE = 200

function Arena:start()
  run.first_arena = run.first_arena or self.object.scene.path
  self.eaten, self.streak, self.streak_left = 0, 1, 0
  self.announced, self.shaken, self.ended = engine.signal(), engine.signal(), engine.signal()
  self.home =
    { position = self.player.transform.position, rotation = self.player.transform.rotation }

  self.snake = self.player:get("Snake")
  self:on(self.snake.ate, self.count_apple)
  self:on(self.snake.crashed, self.lose_life)
  self:on(self.snake.escaped, self.leave)
  engine.coroutine(self, function()
    engine.wait() -- For the HUD to start listening.
    self:count_down(self.title)
  end)
end

--- Answers a signal with a method, as a coroutine so that it can wait.
---@param signal engine.Signal
---@param method fun(self: Arena, value: any)
function Arena:on(signal, method)
  signal:connect(self, function(value)
    engine.coroutine(self, function()
      method(self, value)
    end)
  end)
end

---@param dt number
function Arena:update(dt)
  self.streak_left = math.max(self.streak_left - dt, 0)
  if self.streak_left == 0 then
    self.streak = 1
  end
end

---@param text string
function Arena:count_down(text)
  self.announced:emit(text)
  engine.audio.play(self.sounds.ready)
  engine.wait(1.4)
  self.announced:emit("Go!")
  engine.audio.play(self.sounds.go)
  self.snake.moving = true
end

---@param points integer
function Arena:award(points)
  run.score = run.score + points
  local popup = self.object.scene:instantiate(self.popup)
  popup.transform.position = self.player.transform.position + vec3.up * 1.5
  popup:get("Text3D").text = "+" .. points
  if self.snake.moving then -- It keeps up, or the chase camera would fly through it.
    popup:get("TimedText").velocity = self.player.transform.forward * self.snake.speed + vec3.up * 2
  end
end

---@param apple Apple
function Arena:count_apple(apple)
  self:award(apple.points * self.streak)
  engine.audio.play(self.sounds.streak, { pitch = 2 ^ ((self.streak - 1) / 6), volume = 0.5 })
  self.streak, self.streak_left = math.min(self.streak + 1, LONGEST_STREAK), self.streak_time

  self.eaten = self.eaten + 1
  if self.eaten == self.goal and not run.endless then
    self.burrow.enabled = true
    self.announced:emit("The burrow is open!")
    engine.audio.play(self.sounds.open)
  end
end

--- Something heavy is here. If the snake's body is under it, the tail and the streak are lost.
---@param point engine.Vec3
---@param radius number
function Arena:crush(point, radius)
  if self.snake.moving and self.snake.body:cut_near(point, radius) then
    self.streak_left = 0
    self.shaken:emit()
    engine.audio.play(self.sounds.crash, { position = point, pitch = 1.5 })
  end
end

function Arena:lose_life()
  run.lives, self.streak_left = run.lives - 1, 0
  self.shaken:emit()
  engine.audio.play(self.sounds.crash, { position = self.player.transform.position })
  if run.lives == 0 then
    self:finish("lost")
    return
  end

  self.announced:emit("Ouch!")
  engine.wait(1)
  self.player.transform.position = self.home.position
  self.player.transform.rotation = self.home.rotation
  self.snake.body:gather()
  self:count_down(run.lives == 1 and "Last life" or "Ready")
end

function Arena:leave()
  local bonus = POINTS_A_SEGMENT * #self.snake.body.parts
  self:award(self.next_arena and bonus or bonus + POINTS_A_LIFE * run.lives)
  local hole = self.burrow.transform.world_position
  self.object.scene:instantiate(self.confetti).transform.position = hole

  -- The head dives down the hole, and the body follows it as it does anywhere.
  local head, length = self.player.transform, self.snake.body.spacing * #self.snake.body.parts
  engine.wait(engine.tween(self, head, { position = hole + vec3.up * 0.3 }, 0.1))
  local dive = engine.tween(self, head, { position = hole - vec3.up * (length + 2) }, 1.2)
  if not self.next_arena then
    self:finish("won")
    return
  end
  engine.audio.play(self.sounds.open)
  engine.wait(dive)
  engine.load_scene(self.next_arena)
end

---@param outcome "won"|"lost"
function Arena:finish(outcome)
  self.outcome = outcome
  local is_best = profile.submit(run.mode, run.score)
  self.object:get("AudioSource"):stop()
  engine.audio.play(self.sounds[outcome])
  engine.wait(1)
  self.ended:emit(is_best)
end

--- Where the snake should go: the open burrow, or else the nearest apple.
---@return engine.Vec3?
function Arena:target()
  if self.burrow.enabled then
    return self.burrow.transform.world_position
  end

  local head, nearest = self.player.transform.position, nil
  for _, apple in ipairs(self.crop:children()) do
    local at = apple.transform.world_position
    if not nearest or at:distance(head) < nearest:distance(head) then
      nearest = at
    end
  end
  return nearest
end

return Arena

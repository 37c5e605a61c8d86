-- Does in the editor what docs/first-game.md says, with the page's own numbers and code.

local files = require("engine.core.files")

local TEXT = assert(files.read("docs/first-game.md"))

local AXES = { "x", "y", "z" }

local function said(pattern)
  return assert(TEXT:gsub("\n *", " "):match(pattern))
end

--- `user` is a driver of the editor, with `paste(text)`. `at` is told of each step's end.
return function(user, at)
  local function choose(menu, path)
    user:click("menu_bar", menu)
    for item in (path .. " › "):gmatch("(.-) › ") do
      user:click("menu", item)
    end
  end

  local function set(id, numbers)
    local index = 0
    for number in numbers:gmatch("-?[%d.]*%d") do
      index = index + 1
      user.enter(id .. "." .. AXES[index], number)
    end
  end

  local function add(name)
    user:click("inspector.add")
    user.enter("pick.search", name)
  end

  local function write_script(name)
    user:click("assets.new")
    user:click("menu", "New Script…")
    user:type(name)
    user:key("return")
    user:double_click("assets", name .. ".lua")
    user:click("script.code")
    user:key("ctrl+a")
    user.paste(assert(TEXT:match("`" .. name .. "`.-```lua\n(.-)```")))
    user:key("ctrl+s")
    -- Left to the watcher, the reload could rebuild the inspector in the middle of a later click.
    require("editor").assets.refresh()
  end

  local row = "\n| ([^|]+) | (%a+) | ([^|]+) | ([^|]+) | (%x+) |"
  for item, name, position, scale, tint in TEXT:gmatch(row) do
    choose("Create", item)
    user.enter("name", name)
    set("Transform.position", position)
    set("Transform.scale", scale)
    user:click("MeshRenderer.tint")
    user:click("color.hex")
    user:type(tint)
    user:key("return")
  end
  user:click("hierarchy", "Camera")
  set("Transform.position", said("Set its Position to (.-) and"))
  set("Transform.rotation", said("its Rotation to (.-)%. "))
  at(2)

  write_script("ball")
  user:click("hierarchy", "Ball")
  add("Ball")
  user:key("ctrl+s")
  at(3)

  write_script("coin")
  user:click("hierarchy", "Coin")
  add("Coin")
  add("SphereCollider")
  user:click("SphereCollider.trigger")
  choose("Edit", "Make Prefab…")
  user:key("return")
  choose("Create", "Empty")
  user.enter("name", "Coins")
  user.drag("hierarchy", "Coin", "hierarchy", "Coins")
  user:click("hierarchy", "Coin")
  for _, pattern in ipairs({ "copy's Position to (.-)%. ", "one more, at (.-)%. " }) do
    user:key("ctrl+d")
    set("Transform.position", said(pattern))
  end
  at(4)

  write_script("score")
  choose("Create", "UI › Text")
  set("RectTransform.position", said("Transform%*%* to (.-), and"))
  user.enter("UIText.size", said("Text%*%* to (%d+)"))
  add("Score")
  user.drag("hierarchy", "Coins", "Score.coins")
  user:key("ctrl+s")
  at(5)
end

-- A change to one renderer costs what that change does, however large the scene.

local engine = require("engine")
local render = require("engine.native.render")
local studio = require("spec.support.studio")

local CROWD = 6000
local BLOCK = 256

--- An entry's transform, tint and head of a vertex stream.
local ENTRY_BYTES = 80

local RED, GREEN, BLUE, BLACK = { 255, 0, 0 }, { 0, 255, 0 }, { 0, 0, 255 }, 0

local function unlit(red, green, blue)
  return { unlit = true, color = engine.color(red, green, blue) }
end

local function triangle(size)
  return {
    positions = { -size, -size, 0, size, -size, 0, 0, size, 0 },
    indices = { 1, 2, 3 },
  }
end

describe("among thousands of renderers", function()
  local card, white

  setup(function()
    studio.start()
    card, white = studio.card(unlit(1, 0, 0)), engine.material(unlit(1, 1, 1))
    local meshes = { "builtin:cube", "builtin:cone", "builtin:quad" }
    for index = 1, CROWD do
      studio.add({ MeshRenderer = { mesh = meshes[index % 3 + 1] } }, { index, 0, 50 })
    end
    local points = { engine.vec3(-2, 1.5, 0), engine.vec3(2, 1.5, 0) }
    studio.add({ LineRenderer = { points = points, width = 0.2, color = engine.color(0, 0, 1) } })
    studio.picture()
  end)
  teardown(studio.stop)

  --- Makes a change, and asserts what the middle of the picture then shows.
  local function costs_little(change, wanted)
    local before = render.effort()
    change()
    studio.step()
    local picture, after = studio.picture(), render.effort()
    picture:shows(0, 0, wanted)
    picture:shows(0, 1.5, BLUE)
    assert.is_true(after.grouped - before.grouped <= 3 * BLOCK, after.grouped - before.grouped)
    local uploaded = after.uploaded - before.uploaded
    assert.is_true(uploaded <= 3 * BLOCK * ENTRY_BYTES, uploaded)
  end

  it("adding and removing one costs a few blocks", function()
    local added
    costs_little(function()
      added = studio.card(unlit(0, 1, 0), { 0, 0, 1 })
    end, GREEN)
    costs_little(function()
      added.object:destroy()
    end, RED)
  end)

  it("so do hiding and showing one", function()
    costs_little(function()
      card.object.enabled = false
    end, BLACK)
    costs_little(function()
      card.object.enabled = true
    end, RED)
  end)

  it("so do another material, tint, hand or mesh", function()
    costs_little(function()
      card.material, card.tint = white, engine.color(0, 1, 0)
    end, GREEN)
    costs_little(function()
      card.object.transform.scale = engine.vec3(-1, 1, 1)
    end, GREEN)
    costs_little(function()
      card.object.transform.scale, card.mesh = engine.vec3(1, 1, 1), "builtin:cube"
    end, GREEN)
  end)

  it("so do replacing its mesh's data, and freeing a mesh", function()
    local mesh = engine.mesh(triangle(0.1))
    costs_little(function()
      card.mesh, card.material, card.tint = mesh, white, engine.color(1, 0, 0)
      card.object.transform.position = engine.vec3(0, -3, 0)
    end, BLACK)
    costs_little(function()
      mesh:set(triangle(4))
    end, RED)
    costs_little(function()
      card.mesh, mesh = "builtin:quad", nil
      collectgarbage()
    end, BLACK)
  end)
end)

describe("batches that have been through many changes", function()
  after_each(studio.stop)

  it("draw each renderer once, as it now is", function()
    studio.start()
    local colors, materials, cells = { RED, GREEN, BLUE }, {}, {}
    for index, color in ipairs(colors) do
      materials[index] = engine.material(unlit(color[1] / 255, color[2] / 255, color[3] / 255))
    end
    local function middle(cell)
      return cell % 32 / 8 - 2 + 1 / 16, math.floor(cell / 32) / 8 - 2 + 1 / 16
    end

    local random = engine.random(7)
    for _ = 1, 12 do
      for _ = 1, 300 do
        local cell, look = random:integer(0, 1023), random:integer(0, 3)
        local held, x, y = cells[cell], middle(cell)
        if look == 0 and held then
          held.object:destroy()
          cells[cell] = nil
        elseif look > 0 then
          local renderer = { MeshRenderer = { mesh = "builtin:quad" } }
          held = held or { object = studio.add(renderer, { x, y, 0 }, { 1 / 8, 1 / 8, 1 }) }
          held.object:get("MeshRenderer").material, held.look = materials[look], look
          cells[cell] = held
        end
      end

      studio.step()
      local picture, count = studio.picture(), 0
      for cell = 0, 1023 do
        local x, y = middle(cell)
        picture:shows(x, y, cells[cell] and colors[cells[cell].look] or BLACK)
        count = count + (cells[cell] and 1 or 0)
      end
      assert.same({ count, 2 * count }, { studio.stats().objects, studio.stats().triangles })
    end
  end)
end)

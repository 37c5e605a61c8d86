-- Asks what to do when work is at stake: after a crash, when a document with unsaved changes is
-- changed on disk, and when another editor has the project open. One question at a time.

local editor = require("editor")

--- Gives the options of a dialog, or nil if the question has been settled meanwhile.
---@alias editor.Question fun(): editor.ui.DialogOptions?

local DIALOG_WIDTH = 460

---@param work editor.UnsavedWork
---@return editor.ui.DialogOptions
local function recovery_dialog(work)
  local text = ("Lluna stopped with unsaved changes to %s, the last from %s."):format(
    work.path,
    os.date("%Y-%m-%d %H:%M", work.time)
  )
  return {
    title = "Recover unsaved work?",
    text = text .. (work.changed and " The file has changed since, so they would be merged." or ""),
    buttons = {
      {
        text = "Discard",
        on_click = function()
          editor.recovery.discard(work.path)
        end,
      },
      { text = "Later" },
      {
        text = work.changed and "Merge" or "Recover",
        primary = true,
        on_click = function()
          editor.open(work.path, { recover = "merge" })
        end,
      },
    },
  }
end

---@param document editor.Document
---@return editor.ui.DialogOptions
local function changed_dialog(document)
  return {
    title = "The file has changed",
    text = document.path
      .. " was changed by another program, and has unsaved changes here. Merging keeps both. "
      .. "Merging and reloading can be undone.",
    buttons = {
      {
        text = "Overwrite",
        on_click = function()
          document:save({ overwrite = true })
        end,
      },
      {
        text = "Reload",
        on_click = function()
          document:reload()
        end,
      },
      {
        text = "Merge",
        primary = true,
        on_click = function()
          document:reload({ merge = true })
        end,
      },
    },
  }
end

---@return editor.ui.DialogOptions?
local function second_editor_dialog()
  local other = editor.other_editors()[1]
  return other
    and {
      title = "This project is already open",
      text = ("Another Lluna editor (process %d) has it open. "):format(other)
        .. "Each will reload what the other saves.",
      buttons = {
        { text = "Open Anyway" },
        { text = "Quit", primary = true, on_click = editor.quit },
      },
    }
end

---@param document editor.Document
---@return boolean
local function is_open(document)
  for _, each in ipairs(editor.documents()) do
    if each == document then
      return true
    end
  end
  return false
end

return {
  ---@param ctx editor.Context
  activate = function(ctx)
    local questions = { second_editor_dialog } ---@type editor.Question[]
    local waiting = {} ---@type table<editor.Document, true>

    ---@return integer count
    local function offer_recovery()
      -- The buttons act on a document's newest work, so older work waits for its turn.
      local listed, offered = editor.recovery.list(), {}
      for _, work in ipairs(listed) do
        if not offered[work.path] then
          offered[work.path] = true
          table.insert(questions, function()
            return recovery_dialog(work)
          end)
        end
      end
      return #listed
    end
    table.insert(questions, function()
      offer_recovery()
    end)

    ctx:on("changed_on_disk", function(document)
      if editor.window() and not waiting[document] then
        waiting[document] = true
        table.insert(questions, function()
          waiting[document] = nil
          return is_open(document) and document:changed_on_disk() and changed_dialog(document)
            or nil
        end)
      end
    end)

    ctx:on("frame", function()
      local root = assert(editor.window())
      while questions[1] and not root.pointer.captured and not root:find("dialog") do
        local options = table.remove(questions, 1)()
        if options then
          options.width = DIALOG_WIDTH
          root:dialog(options)
        end
      end
    end)

    ctx:command({
      id = "file.recover",
      title = "Recover Unsaved Work…",
      enabled = editor.window,
      run = function()
        if offer_recovery() == 0 then
          editor.window():toast("There is no unsaved work to recover.")
        end
      end,
    })
    ctx:menu({ menu = "File", order = 890, items = { "file.recover" } })
  end,
}

-- The arithmetic that number fields take: + - * / % ^, brackets, pi, and a decimal point or comma.

local expression = {}

--- Whether the text holds nothing but numbers, operators and brackets.
---@param source string
---@return boolean
local function is_arithmetic(source)
  local rest = source:gsub("[%d.]+e[+-]?%d+", "0")
  return not rest:find("[^%d%s.+*/%%^()-]") and not rest:find("..", 1, true)
end

--- The value of an expression; nil unless it is one and is finite.
---@param text string
---@return number?
function expression.evaluate(text)
  local source = text:lower():gsub(",", "."):gsub("−", "-"):gsub("×", "*"):gsub("^%s*%+", "")
  source = source:gsub("pi", ("(%.17g)"):format(math.pi))
  if not is_arithmetic(source) then
    return nil
  end

  -- Two minus signs in a row would start a Lua comment.
  local chunk = load("return " .. source:gsub("%-%-", " - - "), "=", "t", {})
  local ok, value = pcall(chunk or error)
  return ok and value and math.abs(value) < math.huge and value or nil
end

return expression

-- Asserts that two numbers, vectors or rotations are the same but for rounding.

return function(expected, actual, tolerance)
  local wanted = type(expected) == "number" and { expected } or { expected:unpack() }
  local found = type(actual) == "number" and { actual } or { actual:unpack() }
  for index = 1, math.max(#wanted, #found) do
    local close = math.abs(wanted[index] - found[index]) <= (tolerance or 1e-4)
    if not close then
      error(("%s is not %s"):format(actual, expected), 2)
    end
  end
end

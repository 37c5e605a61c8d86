-- Runs busted inside the Lluna host, where the native layer is: build/lluna --lua tools/busted.lua

require("busted.runner")({ standalone = false })

std = "luajit"
max_line_length = 100
self = false

files["spec"] = { std = "+busted" }
files["projects/*/spec"] = { std = "+busted" }
files["premake5.lua"] = { allow_defined_top = true, ignore = { "113", "131", "143" } }

-- Defines every built-in component.

require("engine.audio.listener")
require("engine.audio.source")
require("engine.components.camera")
require("engine.components.environment")
require("engine.components.lights")
require("engine.components.mesh_renderer")
require("engine.components.post_effects")
require("engine.ui.elements")

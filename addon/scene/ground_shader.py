"""The node tree of the ground.

It is a Diffuse BSDF, so every lamp and both renderers treat it alike, bent to the Moon's ways in two places. Its colour
carries the photometry: Lommel and Seeliger's law, which is flat to the limb, times a phase function that rises steeply
towards the point opposite the Sun. Its normal carries the relief below the mesh's cells, and that relief's shadows: in
a shadow the normal is turned edge-on to the Sun, so other lights still reach the ground there.

Only camera rays see the relief. Bounced light takes a short branch with the same photometry, which is what throws
sunlight back at a lander's shadow side.
"""

from dataclasses import dataclass
from typing import Any

import bpy

from ..core.bodies import Body
from ..core.frames import SiteFrame
from ..core.looks import Look, look_of
from ..core.shot import Shot
from ..core.vectors import Z_AXIS
from . import ground_color, ground_detail, sun
from .air import Atmosphere
from .formulas import Shader, Term
from .ground_detail import Detail

_SEA = (0.004, 0.014, 0.035)


@dataclass(frozen=True)
class Point:
    """The point being shaded. Vectors are in the site's axes, which are the world's."""

    position: Term
    distance: Term  # from the body's centre
    up: Term
    normal: Term
    to_eye: Term
    reach: Term  # from the camera
    cell: Term
    to_sun: Term
    phase: Term  # the chord between `to_eye` and `to_sun`: the phase angle in radians, where that is small


def build(tree: Any, rig: bpy.types.Object, shot: Shot, body: Body, frame: SiteFrame) -> None:
    shader, look, own_map = Shader(tree), look_of(body), ground_color.own_map(shot)
    light = sun.sunlight(shader, rig)
    point = _point(shader, frame, light.direction)
    color = ground_color.builtin_color(shader, body, look, frame, point.up)
    if own_map:
        own, cover = ground_color.own_color(shader, own_map, look, frame, point.position)
        color = cover.mix(color, own)

    color = color * _photometry(point, look)
    plain = _diffuse(shader, color.at_most(0.8), point.normal)
    shade, bent = _fine_ground(shader, rig, shot, look, frame, point)
    color = color * shade.scaled(look.mottle, 1.0).at_least(0.2)
    glow, clear = None, None
    if look.air and shot.light.haze:
        air = Atmosphere(shader, look.air, body.radius, shot.light.haze, light)
        glow, clear = air.over_ground(point.up, point.distance, point.to_eye, point.reach)
    seen = _diffuse(shader, color * clear if clear else color, bent)
    if look.has_sea:
        seen = shader.choose(_is_sea(point, body), seen, _sea(shader, point, clear))
    if glow:
        seen = shader.add("AddShader", {0: seen, 1: shader.add("Emission", {0: glow})[0]})[0]
    shader.add("OutputMaterial", {0: shader.choose(shader.add("LightPath")["Is Camera Ray"], plain, seen)})
    shader.arrange()


def _point(shader: Shader, frame: SiteFrame, to_sun: Term) -> Point:
    position, geometry = shader.add("TexCoord")["Object"], shader.add("NewGeometry")
    radial, to_eye = position - frame.center, geometry["Incoming"]
    reach, cell = shader.add("CameraData")["View Distance"], shader.add("Attribute", attribute_name="cell")[2]
    phase = shader.do("DISTANCE", to_eye, to_sun)
    return Point(position, radial.length(), radial.unit(), geometry["Normal"], to_eye, reach, cell, to_sun, phase)


def _photometry(point: Point, look: Look) -> Term:
    """Reflectance as a multiple of a matte surface's."""
    incidence, emergence = (point.up @ point.to_sun).at_least(0.0), (point.normal @ point.to_eye).at_least(0.0)
    surge = 0.035 / (point.phase + 0.06)
    phase = (0.36**point.phase).scaled(1.35, surge + 0.42)
    return (phase / (incidence + emergence + 0.22)).scaled(look.dustiness * 1.7, 1.0 - look.dustiness)


def _fine_ground(
    shader: Shader, rig: bpy.types.Object, shot: Shot, look: Look, frame: SiteFrame, point: Point
) -> tuple[Term, Term]:
    """The ground's lighter and darker patches, and its normal with shadows."""
    halfway = point.up + Z_AXIS
    stretch = 2.0 / (halfway @ Z_AXIS).at_least(1e-3)
    place = point.up * (stretch * -frame.center[2]) * (1.0, 1.0, 0.0)
    soil = ground_detail.soil(shader, place, sun.bearing(shader, rig), point.reach)
    if shot.terrain.synthetic_detail:
        relief = ground_detail.relief(shader, look.tile, place, point.cell.at_least(0.1) * stretch, shot.terrain.seed)
        relief = Detail(relief.slope, relief.shade + _mottle(shader, place))
    else:
        relief = Detail(shader.combine(0.0, 0.0, 0.0), soil.shade * 0.0)

    def tilt(detail: Detail) -> tuple[Term, Term]:
        """The slope in the site's axes, and the horizon. Seen from the Sun, relief hides its own shadows."""
        shown = detail.slope * showing
        level = shown * (1.0, 1.0, 0.0)
        return level - halfway * ((level @ point.up) * stretch * 0.5), shown @ Z_AXIS

    showing = point.phase.step(-0.25, 0.5) * (point.up @ point.to_sun).step(0.15, 0.8, 1.0, 2.4)
    (slope, hollow), (grain, horizon) = tilt(relief), tilt(soil)
    normal = (point.normal - slope - grain).unit()
    height, rise = point.normal @ point.to_sun, slope @ point.to_sun
    # In a bowl the horizon is its mean all round plus half the slope towards the Sun.
    lit = (rise.scaled(-0.6, height) - hollow).step(-0.035, 0.025) * height.step(0.0, 0.03)
    lit = lit * (rise.scaled(-0.5, height) - horizon).step(-0.1, 0.03)
    bent = normal - point.to_sun * ((normal @ point.to_sun).at_least(0.0) * (1.0 - lit))
    return relief.shade + soil.shade, bent


def _mottle(shader: Shader, place: Term) -> Term:
    """Patches from tens of kilometres down to tens of metres, whatever the mesh."""
    inputs: dict[str | int, Any] = {"Vector": place, "Scale": 1 / 21e3, "Detail": 5.0, "Roughness": 0.85}
    noise = shader.add("TexNoise", inputs | {"Lacunarity": 3.7}, noise_dimensions="2D")[0]
    return noise.scaled(0.9, -0.45)


def _diffuse(shader: Shader, color: Term, normal: Term) -> Term:
    return shader.add("BsdfDiffuse", {"Color": color, "Normal": normal.unit()})[0]


def _is_sea(point: Point, body: Body) -> Term:
    """Ground at height 0, allowing for float32 and for the sag of a flat triangle below the sphere."""
    height = point.distance - body.radius
    sag = (point.cell * point.cell).scaled(0.5 / body.radius, 1.5)
    return height.step(1.0, 1.5, 1.0, 0.0) * (height + sag).step(-0.5, 0.0)


def _sea(shader: Shader, point: Point, clear: Term | None) -> Term:
    waves = shader.add("TexNoise", {"Vector": point.position, "Scale": 0.25, "Detail": 3.0}, noise_dimensions="2D")
    normal = (waves["Color"] - 0.5).scaled(point.reach.step(0.0, 4000.0, 0.5, 0.0), point.up).unit()
    clear = clear or shader.combine(1.0, 1.0, 1.0)
    mirror = shader.add("BsdfAnisotropic", {"Color": clear, "Roughness": 0.33, "Normal": normal})[0]
    fresnel = shader.add("Fresnel", {"IOR": 1.33, "Normal": normal})[0].at_most(0.35)
    return shader.choose(fresnel, _diffuse(shader, clear * _SEA, point.up), mirror)

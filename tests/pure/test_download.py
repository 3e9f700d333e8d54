"""`planetfall fetch` against the loopback stand-in: what it costs, what it keeps, and how it meets each fault."""

import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import planetfall
import pytest
import rasterio
from planetfall.addon.core.frames import direction_of
from planetfall.addon.core.heights.windows import plan_windows
from planetfall.addon.core.sites import SITES
from planetfall.addon.formats import bodies
from planetfall.addon.formats.published import cache
from planetfall.addon.formats.published.remote import WAITS, Remote
from planetfall.addon.formats.shot_file import read_shot
from planetfall.addon.pipeline.fetch import rungs_of
from planetfall.addon.pipeline.ground import open_ground
from published_files import SPHERES, ground, published

PHOBOS, MOLA, BLEND = "Phobos_ME_HRSC", "MOLA_DEM_mosaic", "HRSC_MOLA_Blend"


@pytest.fixture(autouse=True)
def short_waits(monkeypatch):
    monkeypatch.setitem(Remote.read.__globals__, "WAITS", tuple(wait / 100.0 for wait in WAITS))


@pytest.fixture(autouse=True)
def online_in_a_binary(request):
    if getattr(sys.modules.get("bpy"), "app", None) and sys.modules["bpy"].app.binary_path:
        request.getfixturevalue("online")


@pytest.fixture
def shot_on(write_shot):
    def write(body, lat=10.0, lon=20.0, heading=270.0, name="shot.toml"):
        site = {"lat": lat, "lon": lon, "heading": heading}
        return write_shot(name, plain=True, body={"name": body}, site=site, terrain={"real_data": True})

    return write


@pytest.fixture
def without_globes(monkeypatch):
    """Leaves out the windows of the whole body, which are most of the time, and the colours."""

    def plan(*place):
        return [rung for rung in plan_windows(*place) if rung[0].role != "body" and not rung[0].source.is_color]

    monkeypatch.setitem(rungs_of.__globals__, "plan_windows", plan)


@pytest.fixture
def small_windows(monkeypatch):
    """For tests that are not about a window's size."""
    for name, value in (("ROWS", 200), ("GLOBE_ROWS", 300), ("APPROACH", 2.0), ("WIDEST", 2.0)):
        monkeypatch.setitem(plan_windows.__globals__, name, value)


def heights(shot, lat, lons):
    return open_ground(read_shot(shot)).data.heights(direction_of(lat, lons), np.zeros(len(lons)))


def misfit(shot, samples, body, lat, lons):
    """Metres between the shot's ground and what the stand-in's files were filled from."""
    datum = 0.0 if body in ("mars", "earth") else SPHERES[body] - bodies.built_in(body).radius
    true = ground(samples.parent / "terrain", body, lat, np.asarray(lons)) + datum
    return np.abs(heights(shot, lat, lons) - true).max()


def windows():
    found = {}
    for file in cache.folder().rglob("*.tif"):
        with rasterio.open(file) as tiff:
            found[file.name] = tiff.read().tobytes(), tiff.transform
    return found


@pytest.mark.parametrize("key", ["apollo17", "change4", "south_pole", "jezero", "gale", "edwards"])
@pytest.mark.slow
def test_a_site_costs_no_more_than_is_said_and_under_60_mb(publishers, without_globes, shot_on, samples, key):
    site, said = next(site for site in SITES if site.key == key), []
    shot = shot_on(site.body, site.lat, site.lon, site.heading)
    result = planetfall.fetch(shot, announce=lambda size: said.append((size, publishers.counts["requests"])))
    ((size, requests_before),), counts = said, publishers.counts
    assert requests_before == {} and sum(counts["bytes"].values()) <= int(size.split()[3]) * 1e6 < 60e6
    assert counts["at_once"] <= 6
    # The stand-in has no model of Chang'e 4's site.
    assert [" 404" in warning and "CHANGE4" in warning for warning in result.warnings] == [True] * (key == "change4")
    lat, across = (site.lat, 0.01) if key != "south_pole" else (-89.5, 170.0)
    lons = site.lon + np.linspace(-across, across, 41)
    assert misfit(shot, samples, site.body, lat, lons) < (10.0 if key == "south_pole" else 1.0)


def test_no_place_is_planned_to_cost_60_mb():
    rng = np.random.default_rng(1)
    places = [(site.body, site.lat, site.lon) for site in SITES]
    places += [(name, lat, lon) for name in bodies.built_in_names() for lat, lon in ((90, 0), (-59.9, 180), (5, 359))]
    for name, lat, lon in places:
        rungs = plan_windows(bodies.built_in(name), lat, lon, rng.uniform(0.0, 360.0))
        assert sum(max(window.cost for window in rung) for rung in rungs if rung[0].role != "body") < 56e6


@pytest.mark.parametrize(
    ("body", "lat", "lon", "within"),
    [("phobos", 10, 179.9, 3.0), ("enceladus", -40, 0.1, 3.0), ("venus", 30, -179.9, 25.0), ("charon", 80, 0, 3.0)],
)
@pytest.mark.slow
def test_other_bodies_lie_where_and_as_high_as_they_should(publishers, shot_on, samples, body, lat, lon, within):
    shot = shot_on(body, lat, lon)
    assert planetfall.fetch(shot).warnings == []
    assert misfit(shot, samples, body, lat, lon + np.linspace(-2.0, 2.0, 41)) < within
    assert misfit(shot, samples, body, -30.0, np.arange(0.0, 360.0, 7.0)) < 40.0


def test_the_cache_holds_ordinary_geotiffs_and_a_second_run_needs_no_network(publishers, shot_on, cli, monkeypatch):
    shot = shot_on("phobos")
    status, out, errors = cli("fetch", shot, "--json")
    result = json.loads(out)
    (layer,) = result["layers"]
    assert status == 0 and errors.startswith("Downloading up to 2 MB") and result["warnings"] == []
    assert result["bytes"] == pytest.approx(sum(publishers.counts["bytes"].values()), rel=0.2)
    assert PHOBOS in layer["address"] and "ESA" in layer["credit"] and layer["resolution"] == pytest.approx(96.7, abs=1)
    assert planetfall.probe(layer["file"], [(10, 20)]).heights == pytest.approx(heights(shot, 10.0, [20.0]), abs=1.0)

    publishers.reset()
    assert planetfall.fetch(shot).bytes == 0 and publishers.counts["requests"] == {}
    (mine := Path(layer["file"]).with_name("mine.tif")).write_text("the user's own")
    assert cache.size() > 100_000
    cache.clear()
    assert cache.size() == 0 and [file for file in cache.folder().rglob("*") if file.is_file()] == [mine]
    with pytest.raises(planetfall.PlanetfallError, match="planetfall fetch"):
        planetfall.sweep(shot)
    assert publishers.counts["requests"] == {}


@pytest.mark.parametrize("fault", [429, 503, "cut", "page", "redirect"])
def test_a_passing_fault_at_any_request_leaves_the_same_result(publishers, shot_on, fault):
    shot = shot_on("phobos")
    planetfall.fetch(shot)
    clean, requests = windows(), sum(publishers.counts["requests"].values())
    for after in sorted({0, 1, 2, requests // 2, requests - 1}):
        cache.clear()
        publishers.reset()
        publishers.misbehave(fault, after=after, times=10**6 if fault == "redirect" else 2)
        assert planetfall.fetch(shot).warnings == [] and publishers.counts["faults"]
        assert windows() == clean, after


@pytest.mark.parametrize(
    ("fault", "cause"),
    [(404, "HTTP 404"), (429, "HTTP 429"), ("no ranges", "byte ranges"), ("page", "web page"), ("shifted", "coarser")],
)
def test_a_source_that_fails_is_named_and_the_next_stands_in(
    publishers, small_windows, without_globes, shot_on, samples, fault, cause
):
    publishers.misbehave(fault, on=BLEND)
    shot = shot_on("mars", -10.0, 290.0)
    result = planetfall.fetch(shot)
    (warning,) = result.warnings
    assert "https://asc-pds-services.s3.us-west-2.amazonaws.com/mosaic/Mars/HRSC" in warning and cause in warning
    assert {MOLA in layer.address for layer in result.layers} == {True}
    assert sum(publishers.counts["bytes"].values()) < 60e6
    assert misfit(shot, samples, "mars", -10.0, np.linspace(289.9, 290.1, 21)) < 10.0
    assert warning in open_ground(read_shot(shot)).data.warnings

    publishers.reset()
    assert BLEND in planetfall.fetch(shot).layers[-1].address and not open_ground(read_shot(shot)).data.warnings


def test_a_lost_scale_is_put_back_and_said(publishers, small_windows, without_globes, shot_on, samples):
    publishers.misbehave("lost scale")
    shot = shot_on("moon", 26.0, 3.0)
    assert ["no scale" in warning for warning in planetfall.fetch(shot).warnings] == [True]
    assert misfit(shot, samples, "moon", 26.0, np.linspace(2.9, 3.1, 21)) < 5.0


def test_with_no_source_at_all_it_refuses_and_remembers_nothing(publishers, shot_on, cli):
    publishers.misbehave(404)
    status, _, errors = cli("fetch", shot_on("phobos"))
    assert status == 2 and "Nothing could be downloaded" in errors and PHOBOS in errors
    assert cache.size() == 0
    assert "no published terrain" in cli("fetch", shot_on("titan"))[2]


def test_a_download_that_is_stopped_carries_on(publishers, small_windows, shot_on):
    def stop_halfway(_, fraction):
        if fraction > 0.5:
            raise KeyboardInterrupt

    shot = shot_on("venus")
    with pytest.raises(KeyboardInterrupt):
        planetfall.fetch(shot, progress=stop_halfway)
    assert windows() == {} and cache.find(bodies.built_in("venus"), 10.0, 20.0, 270.0) is None
    rest, resumed = planetfall.fetch(shot).bytes, windows()
    assert not list(cache.folder().rglob("*.pieces"))
    cache.clear()
    assert rest < 0.55 * planetfall.fetch(shot).bytes and windows() == resumed


def test_a_damaged_window_is_refused_and_fetched_again(publishers, shot_on):
    shot = shot_on("phobos")
    file = Path(planetfall.fetch(shot).layers[0].file)
    before = heights(shot, 10.0, [20.0])
    file.write_bytes(file.read_bytes()[:5000])
    with pytest.raises(planetfall.PlanetfallError, match=r"damaged.*planetfall fetch"):
        heights(shot, 10.0, [20.0])
    assert planetfall.fetch(shot).bytes and heights(shot, 10.0, [20.0]) == before


@pytest.mark.slow
def test_two_processes_can_fill_one_cache(publishers, shot_on, samples):
    shot = shot_on("venus")
    start = f"import sys; sys.path[:] = {sys.path!r}; import os; env = dict(os.environ); import conftest, planetfall"
    script = f"{start}; os.environ.update(env); assert not planetfall.fetch({str(shot)!r}).warnings"
    both = [subprocess.Popen([sys.executable, "-c", script]) for _ in range(2)]
    assert [process.wait(120) for process in both] == [0, 0]
    assert misfit(shot, samples, "venus", -30.0, np.arange(0.0, 360.0, 7.0)) < 40.0
    assert {file.suffix for file in cache.folder().rglob("*.*")} == {".tif", ".json"}


def test_a_full_disk_is_named_and_leaves_no_window(publishers, shot_on, small_disk, monkeypatch, cli):
    monkeypatch.setenv("PLANETFALL_DATA", str(small_disk))
    status, _, errors = cli("fetch", shot_on("phobos"))
    assert status == 2 and "No space left" in errors and "PLANETFALL_DATA" in errors
    assert [file for file in small_disk.rglob("*") if file.is_file()] == []


def test_a_folder_can_be_the_mirror(publishers, shot_on, samples, tmp_path, monkeypatch):
    shot, (source,) = shot_on("phobos"), bodies.built_in("phobos").sources
    file = tmp_path / "mirror of ours" / source.address.removeprefix("https://")
    file.parent.mkdir(parents=True)
    content = published(samples.parent / "terrain", tmp_path, source.address).read(0, 10**7)
    monkeypatch.setenv("PLANETFALL_MIRROR", str(tmp_path / "mirror of ours"))
    for part, cause in ((None, "not in the mirror"), (300_000, "cut short|broke off")):
        file.write_bytes(content[:part]) if part else None
        with pytest.raises(planetfall.PlanetfallError, match=cause):
            planetfall.fetch(shot)
    file.write_bytes(content)
    planetfall.fetch(shot)
    assert misfit(shot, samples, "phobos", 10.0, np.arange(0.0, 360.0, 7.0)) < 3.0


@pytest.mark.slow
def test_check_sources_tries_each_and_keeps_nothing(publishers, shot_on, cli):
    assert cli("fetch", "--check-sources", shot_on("mercury"))[0] == 0
    publishers.misbehave("shifted", on=MOLA)
    status, out, _ = cli("fetch", "--check-sources", "--json")
    result = json.loads(out)
    absent = [f"NAC_DTM_{name}" for name in ("APOLLO11", "APOLLO12", "APOLLO14", "APOLLO16", "CHANGE")]
    assert status == 1 and result["failed"] == len(result["warnings"]) == 8 and len(result["layers"]) == 24
    assert [w for w in result["warnings"] if not any(name in w for name in (*absent, MOLA))] == []
    assert cache.size() == 0


def test_a_near_site_uses_the_download_and_a_turned_approach_is_told(publishers, small_windows, shot_on):
    planetfall.fetch(shot_on("venus"))
    assert open_ground(read_shot(shot_on("venus", lat=10.01))).data.warnings == ()
    assert "heading of 270" in open_ground(read_shot(shot_on("venus", heading=0.0))).data.warnings[0]
    with pytest.raises(planetfall.PlanetfallError, match="not in the download cache"):
        open_ground(read_shot(shot_on("venus", lat=12.0)))


@pytest.mark.slow
def test_a_log_has_the_ground_under_its_own_approach(publishers, write_shot, tmp_path):
    (tmp_path / "log.csv").write_text("time,lat,lon,altitude\n0,-20,20,200000\n500,0,20,50000\n900,10,20,2000\n")
    tables = {"body": {"name": "venus"}, "site": {"lat": 10, "lon": 20}, "descent": {"trajectory": "log.csv"}}
    result = planetfall.fetch(write_shot(**tables))
    with rasterio.open(next(layer.file for layer in result.layers if layer.role == "approach")) as tiff:
        assert tiff.bounds.bottom < -20.0 and tiff.bounds.right < 30.0
    assert "real_data = true" in result.warnings[0]


def test_no_file_of_the_users_can_name_an_address(publishers, write_shot, tmp_path):
    address = f"{publishers.address}/{PHOBOS}_DEM_Global_2ppd.tif"
    (tmp_path / "mine.toml").write_text(f'radius = 11080\n[[sources]]\nname = "a"\naddress = "{address}"\n')
    tries = [{"body": {"file": "mine.toml"}}, {"body": {"sources": [{"address": address}]}}]
    tries += [{"terrain": {"heightmaps": [{"path": path}]}} for path in (address, f"/vsicurl/{address}")]
    for tables in tries:
        with pytest.raises(planetfall.PlanetfallError):
            planetfall.sweep(write_shot(**tables))
    assert publishers.counts["requests"] == {}


def test_a_gap_in_the_data_is_told_and_not_asked_for_twice(publishers, small_windows, shot_on):
    shot = shot_on("venus", lat=-80.0)
    assert "gap at this site" in planetfall.fetch(shot).warnings[0]
    publishers.reset()
    assert "gap at this site" in planetfall.fetch(shot).warnings[0] and publishers.counts["requests"] == {}

"""One fist bump, written the way that each app writes it."""

import io
import json
import zipfile
from datetime import datetime, timedelta

import pytest

from fishbuzz.errors import InputError
from fishbuzz.motion.recording import parse, read
from fishbuzz_device.handheld.gestures import IMPACT
from tests.support.arms import arm, sample

BUMP = [tuple(one) for one in sample(arm(1, (IMPACT, 1000)), 2000, hz=100)]
GRAVITY = [(t_ms, *BUMP[0][1:]) for t_ms, *_ in BUMP]
LINEAR = [
    (t_ms, x - gx, y - gy, z - gz) for (t_ms, x, y, z), (_, gx, gy, gz) in zip(BUMP, GRAVITY, strict=True)
]
G, MS2 = 1e-3, 9.80665e-3
EPOCH_MS = 1_700_000_000_000


def rows(header, pattern, unit, samples=BUMP):
    lines = [
        pattern.format(
            ms=t_ms,
            s=t_ms / 1000,
            epoch=EPOCH_MS + t_ms,
            clock=(datetime(2023, 11, 14, 23, 59, 59) + timedelta(milliseconds=t_ms)),
            milli=t_ms % 1000,
            **{name: round(mg * unit, 6) for name, mg in zip("xyz", axes, strict=True)},
        )
        for t_ms, *axes in samples
    ]
    return "\n".join([header, *lines, ""])


def phyphox(sensor="Acceleration ", samples=BUMP, separator=",", point="."):
    titles = ["Time (s)", *(f"{sensor}{axis} (m/s^2)" for axis in "xyz"), "Absolute acceleration (m/s^2)"]
    pattern = separator.join(["{s:.9E}", "{x:.9E}", "{y:.9E}", "{z:.9E}", "9.8E0"])
    return rows(separator.join(f'"{title}"' for title in titles), pattern, MS2, samples).replace(".", point)


def sensor_logger(samples, unit=MS2):
    return rows("time,seconds_elapsed,z,y,x", "{epoch}000000,{s},{z},{y},{x}", unit, samples)


def sensor_logger_json(**sensors):
    tables = {name: sensor_logger(samples).split() for name, samples in sensors.items()}
    return json.dumps(
        [
            {"sensor": name, **dict(zip(header.split(","), line.split(","), strict=True))}
            for name, (header, *lines) in tables.items()
            for line in lines
        ],
        indent=2,
    )


def edge_impulse_json(units="m/s2"):
    sensors = [{"name": name, "units": units} for name in ("gyrX", "accX", "accY", "accZ")]
    values = [[0.5, *(mg * MS2 for mg in axes)] for _, *axes in BUMP]
    payload = {"device_type": "MOBILE_CLIENT", "interval_ms": 10, "sensors": sensors, "values": values}
    return json.dumps({"protected": {"ver": "v1", "alg": "none"}, "signature": "0", "payload": payload})


def zipped(members):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return data.getvalue()


METAMOTION = "epoch (ms),time (01:00),elapsed (s),x-axis (g),y-axis (g),z-axis (g)"
NOTES = {"meta/device.csv": '"property","value"\n"version","1.1"\n', "__MACOSX/._Raw Data.csv": "\0\5"}
PHONE = {
    "Metadata.csv": "version,device name,platform\n3,phone,ios\n",
    "Annotation.csv": "",
    "Gyroscope.csv": sensor_logger(GRAVITY, G),
    "Accelerometer.csv": sensor_logger(LINEAR),
}
WRIST = rows(
    "time,seconds_elapsed,rotationRateX,gravityX,gravityY,gravityZ,accelerationX,accelerationY,accelerationZ",
    "{epoch}000000,{s},0.1," + ",".join(str(mg * G) for mg in GRAVITY[0][1:]) + ",{x},{y},{z}",
    G,
    LINEAR,
)
EXPORTS = {
    "phyphox": phyphox(),
    "phyphox, tabs and decimal commas": phyphox(separator="\t", point=","),
    "phyphox zip": zipped({**NOTES, "Raw Data.csv": phyphox(separator=";", point=",")}),
    "phyphox zip of several sensors": zipped(
        {
            "Gravity.csv": phyphox("", GRAVITY),
            "Linear Accelerometer.csv": phyphox("", LINEAR),
            "Accelerometer.csv": phyphox(""),
        }
    ),
    "metamotion": rows(METAMOTION, "{epoch},{clock:%Y-%m-%dT%H:%M:%S}.{milli:03},{s},{x},{y},{z}", G),
    "physics toolbox": rows("# sensor:g_force\n\ntime,gFx,gFy,gFz,TgF", "{s},{x},{y},{z},1", G),
    "physics toolbox, european": rows("time;gFx;gFy;gFz;Gain;", "{s};{x};{y};{z};-∞;", G)
    .replace(".", ",")
    .replace("-", "−"),
    "physics toolbox, a clock that passes midnight": rows(
        "time,gFx,gFy,gFz", "{clock:%H:%M:%S}:{milli:03},{x},{y},{z}", G
    ),
    "physics toolbox, dates": rows(
        "time,gFx,gFy,gFz,gFTotal", "{clock:%Y-%m-%d %H:%M:%S}.{milli:03}0,{x},{y},{z},1", G
    ),
    "physics toolbox, several sensors": rows(
        "time,ax (m/s^2),ay (m/s^2),az (m/s^2),gFx,gFy,gFz,wx\n-0.01,0,0,0,0,0,0,0",
        "{s},0,0,0,{x},{y},{z},0",
        G,
    ),
    "sensor logger": sensor_logger(BUMP),
    "sensor logger in g": sensor_logger(BUMP, G),
    "sensor logger zip, android": zipped(PHONE | {"TotalAcceleration.csv": sensor_logger(BUMP)}),
    "sensor logger zip, ios": zipped(PHONE | {"Gravity.csv": sensor_logger(GRAVITY[::2])}),
    "sensor logger zip with a watch": zipped(
        {"TotalAcceleration.csv": sensor_logger(GRAVITY), "WristMotion.csv": WRIST}
    ),
    "sensor logger zip with a watch's accelerometer": zipped(
        {"TotalAcceleration.csv": sensor_logger(GRAVITY), "WatchAccelerometer.csv": sensor_logger(BUMP)}
    ),
    "a zip with notes in json": zipped({"labels.json": '[{"label": "bump"}]', "run.csv": phyphox()}),
    "a zip whose gravity is empty, and not needed": zipped(
        {"Accelerometer.csv": phyphox(), "Gravity.csv": ""}
    ),
    "sensor logger json": sensor_logger_json(Gyroscope=GRAVITY, Accelerometer=LINEAR, Gravity=GRAVITY),
    "edge impulse": rows("timestamp,accX,accY,accZ,gyrX", "{ms},{x},{y},{z},0", MS2),
    "edge impulse, through a spreadsheet": rows("timestamp;accX;accY;accZ", "{ms:,};{x};{y};{z}", MS2),
    "physics toolbox, through a spreadsheet": rows(
        "time,gFx,gFy,gFz", "{clock:%d/%m/%Y %H:%M:%S}.{milli:03},{x},{y},{z}", G
    ),
    "edge impulse in g": rows("timestamp,accX,accY,accZ", "{ms},{x},{y},{z}", G),
    "edge impulse json": edge_impulse_json(),
    "edge impulse json without units": edge_impulse_json("N/A"),
}


def as_bytes(export):
    return export.encode() if isinstance(export, str) else export


@pytest.mark.parametrize("export", EXPORTS.values(), ids=EXPORTS)
def test_an_export_is_read_as_it_is(export):
    warnings = []
    assert (parse(as_bytes(export), warnings.append), warnings) == (BUMP, [])


def test_nanoseconds_since_1970_need_no_unit():
    samples = parse(rows("time,z,y,x", "{epoch}000000,{z},{y},{x}", MS2).encode())
    assert samples == [(EPOCH_MS + t_ms, *axes) for t_ms, *axes in BUMP]


def test_whole_numbers_beside_three_decimals_need_no_unit():
    text = "t_ms,x,y,z\n" + "".join(f"{t_ms},0,0,9.807\n" for t_ms in range(0, 200, 10))
    assert {sample[1:] for sample in parse(text.encode())} == {(0, 0, 1000)}


def test_a_note_may_take_several_lines():
    text = 't_ms,x_mg,y_mg,z_mg,note\n0,0,0,1000,"left,\nthen right"\n5,0,0,1000,\n'
    assert parse(text.encode()) == [(0, 0, 0, 1000), (5, 0, 0, 1000)]


def test_in_an_unpacked_export_gravity_is_found_beside_the_acceleration(tmp_path):
    for name, text in PHONE.items():
        (tmp_path / name).write_text(text)
    with pytest.raises(InputError, match="shows no gravity"):
        read(tmp_path / "Accelerometer.csv")
    (tmp_path / "Gravity.csv").write_text(sensor_logger(GRAVITY))
    assert read(tmp_path / "Accelerometer.csv") == BUMP
    for sensor in ("Gravity", "Gyroscope"):
        with pytest.raises(InputError, match=f"holds the {sensor.lower()} readings"):
            read(tmp_path / f"{sensor}.csv")


REFUSED = {
    "shows no gravity": phyphox("Linear Acceleration ", LINEAR),
    'in Accelerometer.csv, "linear accelerometer x" shows no gravity': zipped(PHONE),
    'in Raw Data.csv, "Acceleration x (m/s^2)" shows no': zipped(
        NOTES | {"Raw Data.csv": phyphox(samples=LINEAR)}
    ),
    '"x-axis (deg/s)" is not acceleration': rows(METAMOTION.replace("(g)", "(deg/s)"), "0,0,{s},1,2,3", G),
    "its numbers fit none": rows("time,x,y,z", "{s},{x},{y},{z}", 16.384),
    "1000 ms apart (1 Hz)": rows("time,x,y,z", "{ms},{x},{y},{z}", G, [(n, 0, 0, 1000) for n in range(20)]),
    "several recordings, such as a.json and b.json": zipped(
        dict.fromkeys(("a.json", "b.json"), edge_impulse_json())
    ),
    "several recordings, such as Ann_Accelerometer.csv and Bo_Accelerometer.csv": zipped(
        dict.fromkeys(("Ann_Accelerometer.csv", "Bo_Accelerometer.csv"), EXPORTS["metamotion"])
    ),
    'in Gravity.csv, line 202 has "oops"': zipped(
        PHONE | {"Gravity.csv": sensor_logger(GRAVITY) + "0,2.0,oops,0,0"}
    ),
    'names no unit, so "," may group thousands': "t_ms;x;y;z\n"
    + "".join(f"{t_ms};{x:,};{y:,};{z:,}\n" for t_ms, x, y, z in BUMP),
    "line 3 opens a quote": 't_ms,x_mg,y_mg,z_mg,note\n0,0,0,1000,\n5,0,0,1000,"now\n10,0,0,1000,\n',
    "no CSV or JSON file in it": zipped({"sound.m4a": ""}),
    "it is a workbook": zipped({"[Content_Types].xml": ""}),
    "damaged archive": EXPORTS["phyphox zip"][:-200],
    "cut off after item 199": edge_impulse_json()[:-10],
    "not a recording as Edge Impulse or Sensor Logger": '{"name": "x"}',
    "export the data as JSON or CSV": b"\xa3iprotected\xa3cver",
}


@pytest.mark.parametrize("cause", REFUSED)
def test_an_unusable_export_is_refused_with_its_cause(cause):
    with pytest.raises(InputError) as refusal:
        parse(as_bytes(REFUSED[cause]))
    assert cause in str(refusal.value)


@pytest.mark.parametrize("name", ["phyphox zip", "edge impulse json"])
def test_a_damaged_export_is_read_or_refused_and_nothing_else(name):
    data, refused = as_bytes(EXPORTS[name]), 0
    for at in [*range(0, 300, 19), *range(len(data) - 300, len(data), 6)]:
        try:
            parse(data[:at] + bytes([data[at] ^ 0x5B]) + data[at + 1 :], lambda _: None)
        except InputError:
            refused += 1
    assert refused > 10

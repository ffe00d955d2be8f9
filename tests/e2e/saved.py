"""Results files written directly, for what no driver can be made to produce on demand."""

import json


def save_run(folder, devices, **run):
    """Writes a run's folder from {device id: {case: status, or the result's fields}}."""
    records = [{"type": "run", "format": 1, **run, "devices": [
        {"id": device, "backend": device.split("-")[0], "driver": device.split("-")[1]}
        for device in devices]}]
    records += [{"type": "result", "case": case, "device": device,
                 **({"status": fields} if isinstance(fields, str) else fields)}
                for device, cases in devices.items() for case, fields in cases.items()]
    folder.mkdir()
    (folder / "results.jsonl").write_text("".join(json.dumps(record) + "\n" for record in records))
    return folder

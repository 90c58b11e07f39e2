"""One scene gives the same hashes through C++, the C API, `flownav run` and HTTP.

Usage: one_hash_test.py SCENE_CPP SCENE_C FLOWNAV
"""

import http.client
import json
import re
import subprocess
import sys
from pathlib import Path

SCENE = Path(__file__).with_name("scene.jsonl")


def output_of(*command: str) -> list[str]:
    return subprocess.check_output(command, text=True).splitlines()


def hashes_in(replies: list[str]) -> list[str]:
    parsed = [json.loads(reply) for reply in replies]
    for reply in parsed:
        if not reply["ok"]:
            sys.exit(f"a command failed: {reply}")
    return [reply["hash"] for reply in parsed if "hash" in reply]


def post(port: int, command: str) -> str:
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=120)
    connection.request("POST", "/v1/commands", command, {"Content-Type": "application/json"})
    reply = connection.getresponse().read().decode()
    connection.close()
    return reply


def replies_over_http(flownav: str) -> list[str]:
    command = [flownav, "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout is not None
            address = re.search(r"http://127\.0\.0\.1:(\d+)", server.stdout.readline())
            if address is None:
                sys.exit("flownav serve did not print its address")
            return [post(int(address[1]), line) for line in SCENE.read_text().splitlines()]
        finally:
            server.terminate()


def main() -> None:
    scene_cpp, scene_c, flownav = sys.argv[1:]
    ways = {
        "C++": output_of(scene_cpp),
        "C": output_of(scene_c),
        "run": hashes_in(output_of(flownav, "run", str(SCENE))),
        "HTTP": hashes_in(replies_over_http(flownav)),
    }
    for way, hashes in ways.items():
        print(f"{way:5}", *hashes)
    if len(set(ways["C++"])) != 2:
        sys.exit("the scene should give two different hashes")
    if any(hashes != ways["C++"] for hashes in ways.values()):
        sys.exit("the hashes differ")


if __name__ == "__main__":
    main()

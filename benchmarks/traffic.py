"""Many visitors changing a limit at once, each as fast as the server answers."""

import http.client
import random
import statistics
import threading
import time

from benchmarks.processes import memory_mb

_HEADERS = {"Content-Type": "application/json", "Accept-Encoding": "gzip, br"}


def change_limits(server, request, clients, seconds):
    path, body = request
    waits, errors, memory = [], [], []
    deadline = time.perf_counter() + seconds

    def visitor(seed):
        limits = random.Random(seed)
        connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=30)
        while (started := time.perf_counter()) < deadline:
            try:
                typed = body.replace("987654", str(limits.randint(100, 5000)))
                connection.request("POST", path, typed.encode(), _HEADERS)
                response = connection.getresponse()
                answered = response.read() and response.status == 200
            except (OSError, http.client.HTTPException):
                answered = False
                connection.close()
            (waits if answered else errors).append(time.perf_counter() - started)

    threads = [threading.Thread(target=visitor, args=(seed,)) for seed in range(clients)]
    for thread in threads:
        thread.start()
    for _ in range(5):
        time.sleep(seconds / 5)
        memory.append(memory_mb(server.process.pid))
    for thread in threads:
        thread.join()
    return {
        "answers_per_s": len(waits) / seconds,
        "median_ms": statistics.median(waits) * 1000,
        "errors": len(errors),
        "memory_mb": memory,
    }

"""The memory of a worker and of the web process over 5,000 short jobs.

python -m benchmarks.memory
"""

from more_itertools import chunked

from benchmarks.running import distinct, serving

JOBS = 5000
LINES = ["The UN met.", "It rained.", "Use the ATM.", "Prices rose.", "The shop is closed."]


def main() -> None:
    with serving(workers=1) as site:
        for thousands, texts in enumerate(chunked(distinct(LINES, JOBS, 10**4), 1000), 1):
            site.wait([site.submit(text) for text in texts][-1])
            worker, web = site.megabytes("worker"), site.megabytes("web")
            print(f"{thousands},000 jobs: worker {worker} MB, web {web} MB", flush=True)


if __name__ == "__main__":
    main()

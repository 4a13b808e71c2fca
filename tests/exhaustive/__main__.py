"""All the exhaustive checks: python -m tests.exhaustive"""

from concurrent.futures import ProcessPoolExecutor

from tests.exhaustive import bombs, days, last_two

if __name__ == "__main__":
    with ProcessPoolExecutor() as pool:
        jobs = {
            "Babakobuta, cards": pool.submit(days.prove_cards),
            "Babakobuta, week": pool.submit(days.prove_week),
            **{f"Bombs, {n} players": pool.submit(bombs.prove, n) for n in range(2, 9)},
            **{f"Last two of {n}": pool.submit(last_two.prove, n) for n in range(2, 9)},
        }
        for name, job in jobs.items():
            sizes = ", ".join(f"{what} {count:,}" for what, count in job.result().items())
            print(f"{name}: holds. {sizes}", flush=True)

"""The table of ratios."""

from typing import Optional

from results import Result, Run


def verdict(result: Result, ratio: Optional[float]) -> str:
    if not result.target or ratio is None:
        return ""
    return f"{result.target:g}x {'met' if ratio >= result.target else 'MISSED'}"


def format_table(run: Run, earlier: Optional[Run] = None) -> str:
    before = {result.key: result.nanoseconds for result in earlier.results} if earlier else {}
    lines = [f"{'':44}{'ns/item':>10}{'ratio':>9}  {'target':14}{'time vs earlier' if earlier else ''}"]
    verdicts = []
    for (job, size), results in run.contests().items():
        lines.append(f"{job}, {size}")
        for result in results:
            if result.nanoseconds is None:
                lines.append(f"  {result.name:42}{'absent':>10}")
                continue
            ratio = run.ratio(result)
            old = before.get(result.key)
            verdicts.append(verdict(result, ratio))
            lines.append(
                f"  {result.name:42}{result.nanoseconds:10.3f}{f'{ratio:.2f}x' if ratio else '':>9}"
                f"  {verdicts[-1]:14}{f'{result.nanoseconds / old - 1:+.0%}' if old else ''}"
            )
    met = sum(text.endswith("met") for text in verdicts)
    lines.append(
        f"\n{met} of {sum(map(bool, verdicts))} targets met. Ratios are to each contest's fastest peer."
    )
    return "\n".join(line.rstrip() for line in lines)

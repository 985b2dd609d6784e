"""The README's chart of the frame benchmark."""

from pathlib import Path

from matplotlib.figure import Figure

from results import Run


def draw_chart(run: Run, path: Path) -> bool:
    """False if the run lacks the frame benchmark."""
    panels = {size: results for (job, size), results in run.contests().items() if job == "frame"}
    if not panels:
        return False
    figure = Figure(figsize=(2.3 * len(panels) + 2, 3), dpi=110, layout="constrained")
    axes = figure.subplots(1, len(panels), sharex=True, sharey=True, squeeze=False)[0]
    for panel, (size, results) in zip(axes, panels.items()):
        shown = [r for r in results if r.nanoseconds and (r.is_peer or r.name == "pool")]
        bars = panel.barh(
            [r.name if r.is_peer else "hail::pool" for r in shown],
            [r.nanoseconds for r in shown],
            color=["#a9b1bd" if r.is_peer else "#1a7fd4" for r in shown],
        )
        ratios = [None if r.is_peer else run.ratio(r) for r in shown]
        labels = [f"{r.nanoseconds:.2f}" + (f"  ({x:.1f}x)" if x else "") for r, x in zip(shown, ratios)]
        panel.bar_label(bars, labels, padding=3, fontsize=9)
        panel.set_title(f"{int(size):,} bullets", fontsize=11, loc="left")
        panel.margins(x=0.25)
        panel.tick_params(left=False, bottom=False, labelbottom=False)
        panel.spines[["top", "right", "bottom"]].set_visible(False)
    axes[0].invert_yaxis()
    figure.supxlabel(
        "Nanoseconds per bullet to move, test, cull and respawn. Shorter is better.", fontsize=10
    )
    figure.savefig(path)
    return True

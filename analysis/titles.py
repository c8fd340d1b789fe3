"""The names that a user's project gives itself, its options and their values."""

from collections.abc import Mapping
from dataclasses import replace

from gfsim.analysis.view import View


def entitled(view: View, titles: Mapping[str, str]) -> View:
    """A title that would make two axes or two values look alike is not used."""
    data, order, names = view.data, {}, {}
    for axis, values in view.order.items():
        shown = {value: titles.get(f"{axis}={value}", value) for value in values}
        if len(set(shown.values())) < len(values):
            shown = {value: value for value in values}
        title = titles.get(axis, axis)
        names[axis] = axis if title in data else title
        data = data.assign(**{axis: data[axis].map(shown)}).rename(columns={axis: names[axis]})
        order[names[axis]] = list(shown.values())
    roles = {role: [names[axis] for axis in axes] for role, axes in view.roles.items()}
    return replace(view, data=data, order=order, roles=roles) if titles else view


def for_figure(view: View, titles: Mapping[str, str]) -> View:
    """A figure also gives its baselines their titles."""
    named = zip(view.baselines, view.baseline_titles, strict=True)
    titles = {**titles, **{f"baseline={name}": title for name, title in named}}
    return replace(entitled(view, titles), baselines=view.baseline_titles)

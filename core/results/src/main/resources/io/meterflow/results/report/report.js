// Draws the view that the address names.

const VIEWS = new Map(
  present([
    {name: 'overview', tab: 'Overview', make: overview},
    groups.length > 0 && {name: 'group', tab: 'Group', make: groupView},
    knowsMeters && [
      {name: 'alerts', tab: 'Alerts', make: alertsView},
      {name: 'meters', tab: 'Meters', make: metersView},
    ],
    {name: 'meter', make: meterView},
    {name: 'input', tab: 'Input', make: inputView},
  ]).map(view => [view.name, view]),
);

function render() {
  const view = VIEWS.get(address.view) ?? VIEWS.get('overview');
  const [focused, scrolled] = [document.activeElement?.id, scrollY];
  const {title, subtitle, content} = view.make();
  document.title = `${title} · Meterflow report`;
  byId('title').textContent = title;
  byId('subtitle').replaceChildren(...present([subtitle]));
  byId('views').replaceChildren(
    ...[...VIEWS.values()]
      .filter(each => each.tab)
      .map(each =>
        Object.assign(link({view: each.name}, each.tab), {
          id: `to-${each.name}`,
          ariaCurrent: each === view ? 'page' : null,
        }),
      ),
  );
  // Charts get their height a moment later, and the page must not shrink and scroll meanwhile.
  byId('view').style.minHeight = `${byId('view').offsetHeight}px`;
  byId('view').replaceChildren(...present([content]));
  drawCharts();
  queueMicrotask(() => (byId('view').style.minHeight = ''));
  byId(focused)?.focus({preventScroll: true});
  scrollTo(0, scrolled);
}

// A link leads to the top of its view, and Back to where the reader was.
const scrolls = new Map();
history.scrollRestoration = 'manual';
onhashchange = () => {
  const next = readAddress();
  if (hashOf(next) === hashOf(address)) return;
  scrolls.set(hashOf(address), scrollY);
  address = next;
  render();
  byId('title').focus({preventScroll: true});
  queueMicrotask(() => scrollTo(0, scrolls.get(hashOf(address)) ?? 0));
};

// A phone's keyboard changes the height alone, and must not take away the field that it types in.
let drawnWidth = innerWidth;
onresize = () => {
  if (innerWidth !== drawnWidth) render();
  drawnWidth = innerWidth;
};

for (const moment of ['beforeprint', 'afterprint']) {
  addEventListener(moment, () => {
    printing = moment === 'beforeprint';
    render();
  });
}

byId('footer').textContent = present([
  'Times are local. Amounts are rounded; the files beside this page have every row in full.',
  !namedUnit && 'The readings name no unit. The setting meterflow.unit gives them one.',
]).join(' ');
render();

// The heat map of hours by day. A tap or the arrow keys choose an hour, and its value is spelled out.

const RAMP = ['#f0f6fa', '#8fc1de', '#1f6fa8', '#0d2c47'];
const HEAT_DAYS = 31;
const ARROWS = {ArrowLeft: -1, ArrowRight: 1, ArrowUp: -24, ArrowDown: 24};

function shade(share) {
  const place = Math.max(0, Math.min(share, 0.9999)) * (RAMP.length - 1);
  const from = Math.floor(place);
  return `color-mix(in srgb, ${RAMP[from + 1]} ${100 * (place - from)}%, ${RAMP[from]})`;
}

const hourText = (hours, bucket) =>
  hours.skipped.has(bucket)
    ? 'the clock skipped this hour'
    : hours.at(bucket)?.sum == null
      ? 'no value'
      : amount(hours.at(bucket).sum);

function heatMap(hours) {
  if (!hours.rows.length) return null;
  const [first, last] = [hours.rows[0], hours.rows.at(-1)].map(row => DAY.of(HOUR.start(row.bucket)));
  const to = Math.min(last, Math.max(first + HEAT_DAYS - 1, DAY.of(chosenTime()) + Math.floor(HEAT_DAYS / 2)));
  const from = Math.max(first, to - HEAT_DAYS + 1);
  const buckets = Array.from({length: 24 * (to - from + 1)}, (_, at) => 24 * from + at);
  // One late reading that carries days of use would otherwise wash out every other hour.
  const sorted = buckets
    .map(bucket => hours.at(bucket)?.sum)
    .filter(value => value != null)
    .sort((one, other) => one - other);
  const darkest = sorted[Math.ceil(0.99 * (sorted.length - 1))] || sorted.at(-1);
  const readout = element('p', {id: 'heat-value', ariaLive: 'polite'}, 'Tap an hour, or move with the arrow keys.');
  let current = null;

  function point(at) {
    cells[current]?.classList.remove('pointed');
    cells[(current = at)].classList.add('pointed');
    readout.replaceChildren(
      link(
        {
          ...address,
          by: 'hour',
          date: isoTime(HOUR.start(buckets[at])),
          zoom: zoomText(HOUR.start(buckets[at] - 36), HOUR.start(buckets[at] + 36)),
        },
        labelOf(HOUR, buckets[at]),
      ),
      ': ',
      element('b', {}, hourText(hours, buckets[at])),
    );
  }

  const cells = buckets.map((bucket, at) => {
    const value = hours.at(bucket)?.sum;
    return element('div', {
      className: hours.skipped.has(bucket) ? 'cell skipped' : value == null ? 'cell empty' : 'cell',
      style: value == null ? '' : `background: ${shade(darkest > 0 ? value / darkest : 0)}`,
      title: `${labelOf(HOUR, bucket)}: ${hourText(hours, bucket)}`,
      onclick: () => point(at),
    });
  });
  const onkeydown = event => {
    if (!(event.key in ARROWS)) return;
    event.preventDefault();
    const next = current == null ? 0 : current + ARROWS[event.key];
    if (cells[next]) point(next);
  };
  const scale = element(
    'span',
    {className: 'hint'},
    '0',
    element('span', {className: 'ramp', style: `background: linear-gradient(to right, ${RAMP})`}),
    amount(darkest),
    darkest < sorted.at(-1) && ' or more',
  );
  return section(
    'heat-section',
    'Hour by day',
    scale,
    readout,
    element(
      'div',
      {id: 'heat', tabIndex: 0, role: 'application', ariaLabel: 'Hours by day. Use the arrow keys.', onkeydown},
      box(''),
      buckets.slice(0, 24).map((bucket, hour) => box('hour', hour % 3 ? '' : clock(HOUR.start(bucket)).slice(0, 2))),
      cells.map((cell, at) => [at % 24 === 0 && box('day', weekday(HOUR.start(buckets[at]))), cell]),
    ),
    hint(
      cells.some(cell => cell.matches('.empty')) && 'Hatched hours have no value.',
      cells.some(cell => cell.matches('.skipped')) && 'The clock skipped the crossed hour.',
      to - from < last - first && `These are the ${HEAT_DAYS} days nearest to the chosen date.`,
    ),
  );
}

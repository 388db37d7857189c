// Charts of rows by bucket. All charts of a view share one zoom, and mark the chosen period.
//
// A series has a label, a colour and a value `of` a row. Later ones are drawn over earlier ones, so
// a stack goes from its top down, each with the `top` that it reaches.

const COLOURS = {
  blue: '#5b9fce',
  pale: '#cfe3f1',
  amber: '#e3a23b',
  grey: '#c3ccd3',
  orange: '#c85a00',
  green: '#9ccbb9',
  red: '#d2574b',
  dark: '#12344d',
};
const NARROWEST_BAR_PX = 3;
// A page is laid out for paper only after its charts are drawn. This fits A4 and Letter.
const PRINTED_PX = 640;
const charts = {waiting: [], drawn: []};

// It is called once the view is on the page, since a chart needs to know its width.
function drawCharts() {
  charts.drawn.forEach(plot => plot.destroy());
  charts.drawn = charts.waiting.splice(0).map(draw => draw());
}

function bucketsInView(by, rows) {
  const all = [rows[0].bucket, rows.at(-1).bucket];
  const [from, to] = chosenZoom()?.map(by.of) ?? all;
  return to < all[0] || from > all[1] ? all : [Math.max(from, all[0]), Math.min(to, all[1])];
}

const zoomTo = (by, from, to) => go({zoom: zoomText(by.start(from), by.start(to + 1) - 1)});

// For touch and keyboard. With a mouse, one can also drag across a chart.
function zoomButtons(by, rows) {
  if (rows.length < 3) return null;
  const [from, to] = bucketsInView(by, rows);
  const chosen = by.of(chosenTime());
  const zoom = factor => () => {
    const length = Math.max(2, Math.round(factor * (to - from + 1)));
    const middle = chosen >= from && chosen <= to ? chosen : (from + to) / 2;
    const last = Math.min(rows.at(-1).bucket, Math.max(rows[0].bucket + length - 1, Math.floor(middle + length / 2)));
    if (length > rows.at(-1).bucket - rows[0].bucket) go({zoom: null});
    else zoomTo(by, last - length + 1, last);
  };
  return element(
    'div',
    {className: 'switch', role: 'group', ariaLabel: 'Zoom'},
    button('zoom-in', '+', zoom(1 / 3), {ariaLabel: 'Zoom in'}),
    button('zoom-out', '−', zoom(3), {ariaLabel: 'Zoom out', ariaDisabled: !address.zoom}),
    button('zoom-all', 'All', () => go({zoom: null}), {ariaLabel: 'Show all', ariaDisabled: !address.zoom}),
  );
}

function seriesStyle({label, colour, line, edge}, bars, valueAt) {
  // A point between two holes has no line to show it.
  const alone = (plot, index) =>
    plot.data[index].flatMap((value, at, all) =>
      value != null && all[at - 1] == null && all[at + 1] == null ? [at] : [],
    );
  const common = {label, stroke: colour, points: {show: false}, value: (plot, value, index, at) => valueAt(at)};
  if (edge) return {...common, width: 0.01};
  if (line) return {...common, width: bars ? 2 : 1.25, points: {show: false, filter: alone, fill: colour, size: 7}};
  return bars
    ? {...common, fill: colour, width: 0, paths: uPlot.paths.bars({size: [0.76, 90]})}
    : {
        ...common,
        fill: colour,
        width: 0.5,
        paths: uPlot.paths.stepped({align: 1}),
        points: {show: false, filter: alone, fill: colour, size: 3},
      };
}

function plot(frame, {by, rows, series, height = 230, format = amount, axisUnit = unit, strip, choose}) {
  const [from, to] = bucketsInView(by, rows);
  // An empty row after each run of buckets breaks the lines there.
  const points = rows
    .filter(row => row.bucket >= from && row.bucket <= to)
    .flatMap((row, at, all) =>
      all[at + 1]?.bucket > row.bucket + 1 ? [row, {bucket: row.bucket + 1, hole: true}] : [row],
    );
  const width = printing ? PRINTED_PX : frame.clientWidth;
  const bars = (to - from + 1) * NARROWEST_BAR_PX < width - 80;
  const valueOf = (each, row) => (row && !row.hole ? (each.of(row) ?? null) : null);
  const shown = series.filter(
    each => each.always || points.some(row => (each.edge ? valueOf(each, row) != null : valueOf(each, row))),
  );
  const edges = shown.flatMap((each, at) => (each.edge ? [at + 1] : []));
  const axis = {stroke: '#5b6b78', font: `12px ${getComputedStyle(frame).fontFamily}`, ticks: {show: false}};
  const bucketAt = (chart, x) => Math.max(from, Math.min(to, Math.round(chart.posToVal(x, 'x'))));
  const tick = by.tick !== month && by !== YEAR && by.start(to) - by.start(from) > 366 * DAY_MS ? date : by.tick;
  const chart = new uPlot(
    {
      width,
      height,
      padding: [10, 18, strip ? 10 : 0, 0],
      legend: {show: !strip},
      cursor: {y: false, points: {show: false}, drag: {x: true, setScale: false, dist: 8}},
      hooks: {
        setSelect: [
          ({select}) =>
            select.width > 0 && zoomTo(by, bucketAt(chart, select.left), bucketAt(chart, select.left + select.width)),
        ],
      },
      scales: {
        x: {time: false, range: () => [from - 0.5, to + 0.5]},
        y: {range: (_, least, most) => (strip ? [0, 1] : [Math.min(0, 1.08 * least), most > 0 ? 1.08 * most : 1])},
      },
      axes: [
        {
          ...axis,
          show: !strip,
          size: 30,
          space: tick === date ? 88 : by === MONTH ? 62 : 50,
          incrs: by.ticks,
          grid: {show: false},
          values: (_, buckets) => buckets.map(bucket => tick(by.start(bucket))),
        },
        {
          ...axis,
          size: 46 + 7 * unit.length,
          space: 32,
          grid: {stroke: '#e9edf1', width: 1},
          splits: strip ? [0, 1] : undefined,
          values: (_, values) => values.map(value => (strip ? `${100 * value}%` : `${compact(value)} ${axisUnit}`)),
        },
      ],
      bands: edges.length === 2 ? [{series: edges, fill: `${COLOURS.orange}30`}] : [],
      series: [
        {label: ' ', value: (_, bucket) => (bucket == null ? '' : labelOf(by, bucket))},
        ...shown.map(each =>
          seriesStyle(each, bars, at => (valueOf(each, points[at]) == null ? '' : format(valueOf(each, points[at])))),
        ),
      ],
    },
    [
      points.map(row => row.bucket),
      ...shown.map(each => points.map(row => (valueOf(each, row) == null ? null : (each.top ?? each.of)(row)))),
    ],
    frame,
  );
  chart.over.onclick = event => choose(bucketAt(chart, event.clientX - chart.over.getBoundingClientRect().left));
  return chart;
}

// A stretch of buckets, under the pointer's line.
function overlay(chart, className, [from, to], [first, last]) {
  const [left, right] = [Math.max(from, first) - from, Math.min(to, last) + 1 - from].map(
    edge => (100 * edge) / (to - from + 1),
  );
  if (right > left) chart.over.prepend(element('div', {className, style: `left: ${left}%; width: ${right - left}%`}));
}

// A click chooses a bucket, and brings the element with the id `figures` into view.
function chart(id, options) {
  const {by, rows, episodes = [], figures: target} = options;
  const frame = element('div', {id, className: 'chart'});
  const choose = bucket => {
    chooseBucket(by, bucket);
    byId(target)?.scrollIntoView({block: 'nearest'});
  };
  charts.waiting.push(() => {
    const drawn = plot(frame, {...options, choose});
    const inView = bucketsInView(by, rows);
    overlay(drawn, 'chosen', inView, [by.of(chosenTime()), by.of(chosenTime())]);
    episodes.forEach(({since, until}) =>
      overlay(drawn, 'episode', inView, [by.of(since), until == null ? Infinity : by.of(until)]),
    );
    return drawn;
  });
  return frame;
}

// What was measured, with its estimated part at the foot and what is missing on top.
function totalSeries(isPart = () => false) {
  return [
    {label: 'Missing', colour: COLOURS.grey, of: row => row.missing || null, top: row => (row.sum ?? 0) + row.missing},
    {label: subject, colour: COLOURS.blue, of: row => (isPart(row) ? null : row.sum), always: true},
    {label: 'Part of a period', colour: COLOURS.pale, of: row => (isPart(row) ? row.sum : null)},
    {label: 'Of which estimated', colour: COLOURS.amber, of: row => row.estimated || null},
    {label: 'Exported', colour: COLOURS.dark, of: row => row.export || null, line: true},
  ];
}

const TOTAL_TERMS = [
  ['Estimated', 'is the part of a total that its sender estimated, or whose hour or day is not certain.'],
  ['Missing', 'was probably used while nothing was measured. It is in no total.'],
];

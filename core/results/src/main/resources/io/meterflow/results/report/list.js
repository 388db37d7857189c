// A table that can be searched, filtered and sorted. Its state is in the address, under its id.
//
// A column has a name and a `value`, by which it sorts. Its cell shows `cell(row)`, or else
// `format(value)`, or else the value. A column in which no row has a value is left out.

const MORE_ROWS = 50;
const MOST_PRINTED_ROWS = 1000;
const compareText = new Intl.Collator('en', {numeric: true}).compare;
const keyOf = name => name.toLowerCase().replaceAll(' ', '-');
const numeric = (name, value, format, cell) => ({name, value, format, cell, number: true});
const field = (name, key, format = amount) => numeric(name, row => row[key], format);
let printing = false;

function sortedBy(rows, columns, order) {
  const column = columns.find(each => keyOf(each.name) === order?.replace(/^-/, ''));
  if (!column) return rows;
  const sign = order.startsWith('-') ? -1 : 1;
  // Rows with no value go last in both directions.
  return rows
    .map(row => [column.value(row), row])
    .sort(([one], [other]) =>
      one == null || other == null
        ? (one == null) - (other == null)
        : sign * (typeof one === 'string' ? compareText(one, other) : one - other),
    )
    .map(([, row]) => row);
}

function tableRow(columns, row) {
  return element(
    'tr',
    {className: row.chosen ? 'chosen-row' : '', tabIndex: -1},
    columns.map(({name, value, format, cell, number, wide}) => {
      const content = cell ? cell(row) : format ? format(value(row)) : value(row);
      const node = element('td', {className: number ? 'number' : wide ? 'wide' : ''}, content ?? (number && '–'));
      node.dataset.name = name;
      return node;
    }),
  );
}

// A filter has a name, and gives a row's value or values. `total` counts the rows of the file.
function list({id, rows, columns: all, filters = [], first = 10, total = rows.length, file, empty}) {
  const leftOut = rows.length < total && `This page has ${whole(rows.length)} of ${whole(total)}. All are in ${file}.`;
  if (!rows.length) return element('p', {id}, leftOut || empty);
  const columns = all.filter(column => rows.some(row => (column.value(row) ?? '') !== ''));
  const state = key => address[`${id}.${key}`] ?? '';
  const lines = new Map();
  const lineOf = row => lines.get(row) ?? lines.set(row, tableRow(columns, row)).get(row);
  const textOf = row => [row.keywords, ...[...lineOf(row).cells].map(cell => cell.textContent)].join(' ').toLowerCase();
  const [head, body, count] = ['tr', 'tbody', 'span'].map(name => element(name, {}));
  const more = button(`${id}-more`, 'Show more', () => {
    const shown = body.rows.length;
    change({rows: shown + Math.max(MORE_ROWS, shown)});
    body.rows[shown].focus();
  });

  function draw() {
    const words = state('search').toLowerCase().split(/\s+/).filter(Boolean);
    const matches = sortedBy(
      rows.filter(
        row =>
          filters.every(({name, of}) => !state(keyOf(name)) || [of(row)].flat().includes(state(keyOf(name)))) &&
          words.every(word => textOf(row).includes(word)),
      ),
      columns,
      state('sort'),
    );
    const shown = matches.slice(0, Math.max(Number(state('rows')) || first, printing ? MOST_PRINTED_ROWS : 0));
    body.replaceChildren(...shown.map(lineOf));
    more.hidden = shown.length === matches.length;
    count.textContent = present([
      (more.hidden ? '' : `${whole(shown.length)} of `) +
        counted(matches.length, 'row') +
        (matches.length < rows.length
          ? ` that ${matches.length === 1 ? 'matches' : 'match'}, among ${whole(rows.length)}.`
          : '.'),
      leftOut,
    ]).join(' ');
    columns.forEach(
      ({name}, at) =>
        (head.cells[at].ariaSort =
          state('sort') === keyOf(name) ? 'ascending' : state('sort') === `-${keyOf(name)}` ? 'descending' : null),
    );
  }

  function change(changes) {
    remember(Object.fromEntries(Object.entries(changes).map(([key, value]) => [`${id}.${key}`, value])));
    draw();
  }

  head.append(
    ...columns.map(({name, number}) => {
      const orders = number ? [`-${keyOf(name)}`, keyOf(name)] : [keyOf(name), `-${keyOf(name)}`];
      return element(
        'th',
        {className: number ? 'number' : ''},
        button(`${id}-sort-${keyOf(name)}`, name, () => change({sort: orders[state('sort') === orders[0] ? 1 : 0]})),
      );
    }),
  );
  const search = element('input', {
    id: `${id}-search`,
    type: 'search',
    placeholder: 'Search',
    ariaLabel: 'Search',
    autocomplete: 'off',
    value: state('search'),
    oninput: () => change({search: search.value}),
  });
  const menus = filters.map(({name, of}) => {
    const key = keyOf(name);
    const values = [...new Set([...rows.flatMap(of), ...present([state(key)])])].sort(compareText);
    return (
      (values.length > 1 || state(key)) &&
      select(
        `${id}-${key}`,
        name,
        [['', `Any ${name.toLowerCase()}`], ...values.map(value => [value, value])],
        state(key),
        value => change({[key]: value}),
      )
    );
  });
  Object.assign(count, {className: 'hint count', ariaLive: 'polite'});
  draw();
  return element(
    'div',
    {id, className: 'list'},
    (rows.length > 1 || state('search') || present(menus).length > 0) && box('tools', search, menus),
    element('table', {}, element('thead', {}, head), body),
    box('tools', more, count),
  );
}

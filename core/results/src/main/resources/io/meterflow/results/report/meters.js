// The list of the meters that are on the page.

function metersView() {
  const rows = [...meters.values()].map(meter => {
    const days = figures(meter, 'meter', DAY).rows.filter(day => day.bucket >= report.days[0]);
    return {
      ...meter,
      ...Object.fromEntries(['sum', 'estimated', 'missing'].map(column => [column, sum(days.map(day => day[column]))])),
      open: alerts.filter(alert => alert.open && alert.serial === meter.serial).length,
    };
  });
  const other = element('input', {
    id: 'other-meter',
    ariaLabel: 'Serial',
    placeholder: 'Serial',
    required: true,
    autocomplete: 'off',
  });
  const onsubmit = event => {
    event.preventDefault();
    location.hash = hrefTo({view: 'meter', meter: other.value.trim()});
  };
  return {
    title: 'Meters',
    subtitle: 'Those with the largest alerts of each kind, the most findings and the highest consumption',
    content: section(
      'meters-section',
      `${counted(rows.length, 'meter')} on this page`,
      element('form', {className: 'tools', onsubmit}, other, element('button', {}, 'Show another')),
      list({
        id: 'meters',
        rows,
        first: 25,
        empty: 'No meter has values.',
        columns: [
          {name: 'Meter', value: row => row.serial, cell: row => [meterLink(row.serial), soft(row.user)], wide: true},
          {name: 'Group', value: row => homeOf(row)?.label, cell: row => homeOf(row) && groupLink(homeOf(row))},
          field('Consumption', 'sum'),
          field('Estimated', 'estimated'),
          field('Missing', 'missing'),
          field('Open alerts', 'open', whole),
        ],
        filters: [{name: 'Group', of: row => row.groups.map(group => group.label)}],
      }),
    ),
  };
}

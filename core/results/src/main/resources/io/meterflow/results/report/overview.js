// What needs attention, and how the groups compare in one period.

function attentionTiles() {
  const kinds = Object.entries(report.alertCounts.openByKind).filter(([, open]) => open);
  const {input, warnings} = report;
  return box(
    'tiles',
    knowsMeters &&
      tile(
        'open-alerts',
        'Open alerts',
        whole(openAlerts),
        kinds.map(([kind, open]) => `${whole(open)} ${kind}`).join(', ') ||
          `and ${whole(report.alertCounts.count)} that ended`,
        {view: 'alerts', 'alerts.status': openAlerts ? 'open' : null},
        openAlerts,
      ),
    input && [
      tile(
        'finding-count',
        'Findings',
        whole(input.findings.count),
        `by validation, in ${counted(input.findings.sources, 'meter')}`,
        {view: 'input'},
      ),
      tile(
        'rejected-count',
        'Rejected lines',
        whole(input.rejected.count),
        'that could not be read',
        {view: 'input'},
        input.rejected.count,
      ),
    ],
    tile('warning-count', 'Warnings', whole(warnings.length), 'from this run', {view: 'input'}, warnings.length),
  );
}

function leftOutNote() {
  const missing = report.groupCount - groups.length;
  return (
    missing > 0 &&
    element(
      'p',
      {id: 'left-out', className: 'note'},
      report.full
        ? `This page has the largest ${whole(groups.length)} of ${counted(report.groupCount, 'group')}. The other ${whole(missing)} were left out to keep it small, or have no values. The files beside it have every group.`
        : `${counted(missing, 'group')} of ${whole(report.groupCount)} had no values, and ${missing === 1 ? 'is' : 'are'} left out.`,
    )
  );
}

function comparison(by) {
  const bucket = by.of(chosenTime());
  const rows = groups.map(group => ({
    group,
    keywords: `${group.key} ${group.area}`,
    total: figures(group, 'totals', by).at(bucket),
    balance: figures(group, 'balance', by).at(bucket),
    change: changeOf(group, by, bucket),
    open: knowsMeters ? group.openAlerts : null,
  }));
  const manyTypes = groups.some(group => group.type !== groups[0].type);
  return list({
    id: 'groups',
    rows,
    first: 30,
    columns: [
      {name: 'Group', value: row => row.group.label, cell: row => groupLink(row.group), wide: true},
      numeric(
        subject,
        row => row.total?.sum,
        null,
        row => [amount(row.total?.sum), row.total?.sum != null && partTag(row.group, by, bucket)],
      ),
      numeric(
        'Change',
        row => row.change?.share,
        null,
        row => changeCell(row.change),
      ),
      numeric('Estimated', row => (hasReadings ? shareOf(row.total?.estimated, row.total?.sum) : null), percent),
      numeric('Reporting', row => shareOf(row.total?.count, row.total?.members), percent),
      numeric('Members', row => row.total?.members ?? row.group.members, whole),
      numeric(
        'Loss',
        row => row.balance?.loss,
        null,
        row => [amount(row.balance?.loss), daysTag(by, row.balance)],
      ),
      numeric('Loss share', row => row.balance?.lossShare, percent),
      numeric(
        'Open alerts',
        row => row.open,
        null,
        row =>
          row.open
            ? link({view: 'alerts', 'alerts.status': 'open', 'alerts.group': row.group.label}, whole(row.open))
            : '0',
      ),
    ],
    filters: manyTypes ? [{name: 'Type', of: row => capitalized(row.group.type)}] : [],
  });
}

function overview() {
  if (!groups.length) return {title: 'No values on these days', content: [attentionTiles(), leftOutNote()]};
  const largest = groups[0];
  const offered = granularitiesOf(largest).filter(each => each !== HOUR);
  const by = chosenGranularity(offered, DAY) ?? DAY;
  const {rows} = figures(largest, 'totals', by);
  const buckets = new Set(groups.flatMap(group => bucketsOf(group, by)));
  const open = alerts.filter(alert => alert.open);
  return {
    title: 'Overview',
    subtitle: `${daysText(periodOf(largest))} · ${counted(report.groupCount, 'group')}`,
    content: [
      attentionTiles(),
      open.length > 0 &&
        section(
          'open-section',
          'Open alerts',
          link({view: 'alerts'}, 'All alerts'),
          alertList('open', open, {first: 5, total: openAlerts}),
        ),
      leftOutNote(),
      section(
        'groups-section',
        `Groups: ${labelOf(by, by.of(chosenTime()))}`,
        box(
          'tools',
          granularitySwitch(offered, by),
          periodPicker(
            by,
            [...buckets].sort((one, other) => one - other),
          ),
        ),
        rows.length > 1 && [
          box('heading', element('h3', {}, `${subject} of `, groupLink(largest)), zoomButtons(by, rows)),
          chart('totals', {
            by,
            rows,
            height: 150,
            series: totalSeries(row => partOf(largest, by, row.bucket)),
            figures: 'groups-search',
          }),
        ],
        comparison(by),
        terms([
          CHANGE_TERM,
          ...(hasReadings ? TOTAL_TERMS : []),
          REPORTING_TERM,
          ...(groups.some(group => figures(group, 'balance', DAY).rows.length) ? [LOSS_TERM] : []),
        ]),
      ),
    ],
  };
}

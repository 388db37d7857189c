// Alerts: each is one trouble from its start to its end. They come with the open ones first.

const ALERT_KINDS = {
  leak: 'The meter ran for days without a pause. The volume is all that the meter passed meanwhile.',
  burst: 'For hours, the meter passed far more than its usual daily peak. The volume is all that it passed meanwhile.',
  silent:
    'The meter sent nothing for much longer than usual. The volume is what it used meanwhile, once that is known.',
  stuck: 'The meter reports, but has stopped moving. The volume is what it would have passed.',
  backwards: 'The register keeps falling. The volume is the fall.',
  implausible: 'Values were set aside, or the register jumped with no known swap.',
  district: 'A district’s loss at night has risen. The volume is the rise, over all the hours since.',
};
const openAlerts = sum(Object.values(report.alertCounts.openByKind));

// The chart opens on the episode, with some days on either side.
function episodeAddress({since, lasted}) {
  if (since == null) return {};
  const margin = Math.max(5 * DAY_MS, lasted / 2);
  return {
    by: lasted < 10 * DAY_MS ? 'hour' : 'day',
    date: isoTime(since),
    zoom: zoomText(since - margin, since + lasted + margin),
  };
}

// A technician is sent to an area.
const homeOf = ({groups: own}) => own.find(group => group.type === 'AREA') ?? own[0];

function alertSubject(alert) {
  if (alert.serial) return [meterLink(alert.serial, episodeAddress(alert)), soft(alert.name)];
  return alert.groups.length
    ? link({...groupAddress(alert.groups[0]), ...episodeAddress(alert), by: 'day'}, alert.groups[0].label)
    : alert.name;
}

const statusOf = alert => (alert.open ? 'open' : 'ended');
const ALERT_FILTERS = [
  {name: 'Status', of: statusOf},
  {name: 'Kind', of: alert => alert.kind},
];

function alertList(id, rows, more) {
  return list({
    id,
    rows,
    file: fileOf('alerts'),
    empty: 'No alerts.',
    columns: [
      {name: 'Whose', value: alert => alert.serial || alert.name, cell: alertSubject, wide: true},
      {
        name: 'Kind',
        value: alert => alert.kind,
        cell: alert => [capitalized(alert.kind), ' ', tag(statusOf(alert), statusOf(alert))],
      },
      {name: 'Group', value: alert => homeOf(alert)?.label, cell: alert => homeOf(alert) && groupLink(homeOf(alert))},
      field('Since', 'since', orDash(moment)),
      field('Lasted', 'lasted', duration),
      field('Volume', 'volume'),
      {name: 'Note', value: alert => alert.note, wide: true},
    ],
    filters: [...ALERT_FILTERS, {name: 'Group', of: alert => alert.groups.map(group => group.label)}],
    ...more,
  });
}

const alertTerms = rows =>
  terms(
    Object.entries(ALERT_KINDS)
      .filter(([kind]) => rows.some(alert => alert.kind === kind))
      .map(([kind, meaning]) => [`${capitalized(kind)}:`, meaning]),
  );

const alertsView = () => ({
  title: 'Alerts',
  subtitle: `${whole(openAlerts)} open, and ${whole(report.alertCounts.count - openAlerts)} that ended`,
  content: section(
    'alerts-section',
    'Open ones first, by volume',
    null,
    alertList('alerts', alerts, {first: 25, total: report.alertCounts.count}),
    alertTerms(alerts),
  ),
});

// The view is in the page's address, after the #, so that a link, a reload and Back restore it.

const readAddress = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
const hashOf = state =>
  `#${new URLSearchParams(Object.entries(state).filter(([, value]) => value != null && value !== ''))}`;
let address = readAddress();

// Another view, of the same period.
const hrefTo = target => hashOf({by: address.by, date: address.date, ...target});
const groupAddress = group => ({view: 'group', group: group.key, area: group.area});

// For a change that its maker has drawn already. Back passes over it.
function remember(changes) {
  address = {...address, ...changes};
  location.replace(hashOf(address));
}

function go(changes) {
  address = {...address, ...changes};
  location.hash = hashOf(address);
  render();
}

const chosenGranularity = (offered, usual) =>
  offered.find(by => by.name === address.by) ?? (offered.includes(usual) ? usual : offered[0]);

// The time in view from first to last, if the charts are zoomed.
function chosenZoom() {
  const ends = (address.zoom ?? '').split('_').map(parseTime);
  return ends.length === 2 && ends[0] <= ends[1] ? ends : null;
}

const zoomText = (from, to) => `${isoTime(from)}_${isoTime(to)}`;

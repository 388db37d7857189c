// The page's building blocks. Users' text only ever enters it as text nodes.

const byId = id => document.getElementById(id);
const present = children => children.flat(Infinity).filter(child => child != null && child !== false && child !== '');

function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...present(children));
  return node;
}

const box = (className, ...children) => element('div', {className}, children);
const hint = (...parts) =>
  present(parts).length > 0 &&
  element(
    'p',
    {className: 'hint'},
    present(parts).flatMap(part => [part, ' ']),
  );
const note = (...parts) => element('p', {className: 'note'}, parts);
const tag = (text, className = '') => element('span', {className: `tag ${className}`}, text);
const soft = text => text && element('span', {className: 'soft'}, ' ', text);
const link = (target, ...children) => element('a', {href: hrefTo(target)}, children);
const groupLink = group => link(groupAddress(group), group.label);
const meterLink = (serial, more) => link({view: 'meter', meter: serial, ...more}, serial);
const joined = (parts, separator) => present(parts).flatMap((part, at) => (at ? [separator, part] : [part]));

// Controls have ids, by which they get the focus back when the view is drawn again.
const button = (id, text, onclick, more) => element('button', {id, onclick, type: 'button', ...more}, text);

function select(id, ariaLabel, options, chosen, choose) {
  return element(
    'select',
    {id, ariaLabel, autocomplete: 'off', onchange: event => choose(event.target.value)},
    options.map(([value, text]) => new Option(text, value, false, String(value) === String(chosen))),
  );
}

const section = (id, title, controls, ...children) =>
  element('section', {id}, box('heading', element('h2', {}, title), controls), children);

// Facts are pairs of a name and a value. One with no value is left out.
const facts = (id, pairs) =>
  element(
    'dl',
    {id, className: 'facts'},
    pairs
      .filter(pair => pair?.[1])
      .map(([name, value]) => element('div', {}, element('dt', {}, name), element('dd', {}, value))),
  );

const terms = pairs =>
  element(
    'dl',
    {className: 'terms'},
    pairs.map(([term, meaning]) => element('div', {}, element('dt', {}, term), ' ', element('dd', {}, meaning))),
  );

function tile(id, label, value, detail, target, urgent) {
  return element(
    target ? 'a' : 'div',
    {id, className: urgent ? 'tile urgent' : 'tile', ...(target && {href: hrefTo(target)})},
    label,
    element('b', {}, value),
    element('span', {className: 'hint'}, detail),
  );
}

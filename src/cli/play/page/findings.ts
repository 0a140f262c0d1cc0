import { NOT_CHECKED } from '../../../validate/problem.js';
import type { ListedFinding, Update } from '../update.js';
import { badge, button, create, element, show, withAdvice } from './dom.js';

/** Listing more at once would stall the page. */
const PAGE = 2000;

export function listFindings({ findings, summary }: Update, visit: (finding: ListedFinding) => void): void {
  show('findings-title', findings.length > 0 ? `Findings: ${findings.length}` : 'No findings');
  show('summary', findings.length > 0 ? summary : '');
  const list = element('findings');
  const listFrom = (first: number): void => {
    list.append(...findings.slice(first, first + PAGE).map((finding) => toItem(finding, visit)));
    const left = findings.length - first - PAGE;
    if (left <= 0) return;
    const more = create(
      'li',
      button(`Show more of the other ${left}`, () => {
        more.remove();
        listFrom(first + PAGE);
      }),
    );
    list.append(more);
  };
  list.replaceChildren();
  listFrom(0);
}

export function highlightFinding(finding?: ListedFinding): void {
  const list = element('findings');
  list.querySelector('[aria-current]')?.removeAttribute('aria-current');
  if (finding) list.children[finding.number - 1]?.setAttribute('aria-current', 'true');
}

function toItem(finding: ListedFinding, visit: (finding: ListedFinding) => void): HTMLElement {
  const { number, rule, severity, where, message, marks } = finding;
  const patches = marks.length > 1 ? `, ${marks.length} patches` : '';
  const heading = create(
    marks.length > 0 ? 'button' : 'span',
    badge(severity, `${number}. ${rule}`),
    ` ${where}${patches}`,
  );
  heading.className = 'heading';
  const { text, copy } = withAdvice(message);
  const item = create('li', heading, create('p', ...text, ' ', ...copy));
  item.classList.toggle('unchecked', rule === NOT_CHECKED);
  item.addEventListener('click', ({ target }) => {
    const isCopying = (target as Element).matches('p button') || (target !== heading && !getSelection()?.isCollapsed);
    if (marks.length > 0 && !isCopying) visit(finding);
  });
  return item;
}

// Making elements. A string is always a text node, so no name can become markup.

/** @typedef {Node|string|null|undefined|false} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string|Record<string, unknown>} attributes A string is the class. A function listens to
 *     the event of that name.
 * @param {...(Child|Child[])} children
 */
export function h(tag, attributes = {}, ...children) {
    const element = document.createElement(tag);
    const entries = typeof attributes === 'string' ? {class: attributes || null} : attributes;
    for (const [name, value] of Object.entries(entries)) {
        if (typeof value === 'function') {
            element.addEventListener(name, /** @type {EventListener} */ (value));
        } else if (value !== false && value !== null && value !== undefined) {
            element.setAttribute(name, value === true ? '' : String(value));
        }
    }
    fill(element, ...children);
    return element;
}

/**
 * Replaces an element's children.
 * @param {Element} element
 * @param {...(Child|Child[])} children
 */
export function fill(element, ...children) {
    element.replaceChildren();
    for (const child of children.flat()) {
        if (child) element.append(child);
    }
}

/** @param {string} selector Matches an element of index.html. */
export function part(selector) {
    return /** @type {HTMLElement} */ (document.querySelector(selector));
}

/**
 * The second click of a double click is ignored: by then another button may be under the pointer.
 * @param {string} label
 * @param {() => unknown} press
 * @param {string} style
 * @param {string|null} name What a screen reader says, if the label is not enough.
 */
export function button(label, press, style = '', name = null) {
    /** @param {MouseEvent} event */
    const click = event => event.detail <= 1 && press();
    return h('button', {type: 'button', class: style, 'aria-label': name, click}, label);
}

/**
 * @param {string} title
 * @param {string} lead
 * @param {...Child} actions
 */
export function heading(title, lead, ...actions) {
    return h(
        'div',
        'heading',
        h('div', '', h('h1', '', title), h('p', 'quiet', lead)),
        actions.some(Boolean) && h('div', 'actions', actions),
    );
}

/**
 * A form that is never sent anywhere.
 * @param {() => unknown} submit
 * @param {...(Child|Child[])} children
 */
export function form(submit, ...children) {
    const element = h('form', '', ...children);
    element.addEventListener('submit', event => {
        event.preventDefault();
        submit();
    });
    return element;
}

/**
 * An input for a name, with some to choose from.
 * @param {string} id
 * @param {string[]} names
 * @param {Record<string, unknown>} attributes
 * @returns {[HTMLInputElement, HTMLDataListElement]}
 */
export function suggesting(id, names, attributes = {}) {
    const typing = {autocomplete: 'off', autocapitalize: 'none', spellcheck: 'false'};
    return [
        h('input', {list: id, ...typing, ...attributes}),
        h(
            'datalist',
            {id},
            names.map(value => h('option', {value})),
        ),
    ];
}

/** @param {Child[]} texts */
export function warningList(texts) {
    const items = texts.filter(Boolean).map(text => h('li', '', text));
    return items.length > 0 && h('ul', {class: 'warnings', 'aria-label': 'Warnings'}, items);
}

/**
 * @param {string} label
 * @param {...Child} controls
 */
export function labelled(label, ...controls) {
    return h('label', 'field', h('span', '', label), controls);
}

/**
 * What a view says when it has nothing to show.
 * @param {string} title
 * @param {...Child} advice
 */
export function emptiness(title, ...advice) {
    return h('div', 'card empty', h('h2', '', title), h('p', '', advice));
}

/** @type {Map<Element, () => void>} */
const postponed = new Map();

/**
 * Puts off drawing an element until the observer says so, or the page is printed.
 * @param {HTMLElement} element
 * @param {IntersectionObserver|ResizeObserver} observer
 * @param {() => void} draw
 */
export function postpone(element, observer, draw) {
    postponed.set(element, () => {
        postponed.delete(element);
        observer.disconnect();
        draw();
    });
    observer.observe(element);
    return element;
}

/** @param {Element} element */
export function drawNow(element) {
    postponed.get(element)?.();
}

/** Forgets the drawings of elements that have left the page. */
export function sweepPostponed() {
    for (const element of postponed.keys()) if (!element.isConnected) postponed.delete(element);
}

addEventListener('beforeprint', () => {
    for (const [element, draw] of postponed) if (element.clientWidth > 0) draw();
});

/**
 * Fills an element when it nears the screen, so that a long policy opens at once.
 * @param {HTMLElement} element
 * @param {() => Child[]} make
 */
export function lazily(element, make) {
    const observer = new IntersectionObserver(
        entries => entries.some(entry => entry.isIntersecting) && drawNow(element),
        {rootMargin: '3000px'},
    );
    return postpone(element, observer, () => fill(element, make()));
}

/**
 * Shows the first few items, and a button for the rest.
 * @template Item
 * @param {HTMLElement} list
 * @param {Item[]} items
 * @param {(item: Item) => HTMLElement} make
 * @param {number} most
 */
export function abridged(list, items, make, most) {
    const rest = items.length - most;
    if (rest < 2) {
        fill(list, items.map(make));
    } else {
        const expand = () => fill(list, items.map(make));
        fill(
            list,
            items.slice(0, most).map(make),
            h('li', 'more', button(`and ${rest.toLocaleString('en')} more`, expand, 'link')),
        );
    }
    return list;
}

/**
 * As in "1 hour" and "2.5 hours".
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
    const number = count.toLocaleString('en', {maximumFractionDigits: 2});
    return `${number} ${noun}${count === 1 ? '' : 's'}`;
}

/** @param {string} text */
export function capitalised(text) {
    return text.charAt(0).toUpperCase() + text.slice(1);
}

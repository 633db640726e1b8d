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
 * @param {string} label
 * @param {() => unknown} click
 */
export function button(label, click, style = '') {
    return h('button', {type: 'button', class: style, click}, label);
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
 * @param {string} heading
 * @param {string} advice
 */
export function emptiness(heading, advice) {
    return h('div', 'card empty', h('h2', '', heading), h('p', '', advice));
}

/**
 * Fills an element when it nears the screen, so that a long policy opens at once.
 * @param {HTMLElement} element
 * @param {() => Child[]} make
 */
export function lazily(element, make) {
    const observer = new IntersectionObserver(
        entries => {
            if (!entries.some(entry => entry.isIntersecting)) return;
            observer.disconnect();
            fill(element, make());
        },
        {rootMargin: '3000px'},
    );
    observer.observe(element);
    return element;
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

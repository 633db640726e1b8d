// A map of places and fixes. Without `--tiles` it has no background, and fetches nothing.

import {drawNow, h, postpone} from 'page/dom.js';
import {corners} from 'page/regions.js';
import {tiles} from 'page/server.js';

/**
 * @typedef {import('page/evidence.js').Points} Points
 * @typedef {import('page/evidence.js').Selection} Selection
 */

const TILE = 256;
const MOST_ZOOM = 21;

/** @type {Set<PlaceMap>} */
const maps = new Set();

/** Frees the maps that have left the page. */
export function sweepMaps() {
    for (const map of maps) {
        if (!map.element.isConnected) {
            map.leaflet.remove();
            maps.delete(map);
        }
    }
}

export class PlaceMap {
    /**
     * @param {string} description
     * @param {(map: PlaceMap) => void} draw Runs once the map is in the page, and has a size.
     */
    static figure(description, draw) {
        const element = h('div', {class: 'map', role: 'group', 'aria-label': description});
        const observer = new ResizeObserver(() => element.clientWidth > 0 && drawNow(element));
        return postpone(element, observer, () => draw(new PlaceMap(element)));
    }

    /** @param {HTMLElement} element */
    constructor(element) {
        this.element = element;
        this.leaflet = L.map(element, {
            attributionControl: false,
            // The wheel and one finger scroll the page. Two fingers move the map.
            scrollWheelZoom: false,
            dragging: !matchMedia('(pointer: coarse)').matches,
            tap: false,
            fadeAnimation: false,
            zoomAnimation: false,
            zoomSnap: 1,
            maxZoom: MOST_ZOOM,
        });
        L.control.scale({imperial: false}).addTo(this.leaflet);
        if (tiles) {
            L.tileLayer(tiles.address, {maxNativeZoom: 19, maxZoom: MOST_ZOOM}).addTo(this.leaflet);
            const host = tiles.address.split('/')[2].replace('{s}.', '');
            element.append(h('small', 'credit', tiles.credit || `Map from ${host}`));
        }
        /** The names that are already written on it. */
        this.named = new Set();
        maps.add(this);
    }

    /**
     * Brings the boxes into view, or else the world.
     * @param {(Box|null)[]} boxes
     */
    frame(boxes, margin = 18) {
        const points = boxes.flatMap(box => (box ? corners(box) : []));
        if (points.length === 0) points.push([-60, -170], [70, 170]);
        const [lats, lons] = [0, 1].map(axis => points.map(point => point[axis]));
        this.leaflet.fitBounds(
            [
                [Math.min(...lats), Math.min(...lons)],
                [Math.max(...lats), Math.max(...lons)],
            ],
            {padding: [margin, margin], maxZoom: 17, animate: false},
        );
    }

    /**
     * @param {Box} box
     * @param {string} style
     */
    addBox(box, style) {
        const options = {className: `box ${style}`, interactive: false};
        return L.rectangle(corners(box), options).addTo(this.leaflet);
    }

    /**
     * Outlines and names the places that have a box and are not yet on the map.
     * @param {Pick<Place, 'name'|'title'|'named'|'box'>[]} places
     * @param {string} style
     */
    addPlaces(places, style) {
        for (const {name, title, named, box} of places) {
            if (!box || this.named.has(name)) continue;
            this.named.add(name);
            this.addBox(box, style);
            if (named) this.addMark([box[2], box[1]], `label ${style}`, title);
        }
    }

    /** @param {Visit[]} visits Those that have only a proposed name are drawn as such. */
    addProposals(visits) {
        const proposed = visits.filter(({saved}) => !saved);
        this.addPlaces(
            proposed.map(visit => ({...visit, named: true})),
            'removed',
        );
    }

    /**
     * @param {Position} position
     * @param {string} style
     * @param {L.Map|L.LayerGroup} layer
     */
    addMark(position, style, text = '', layer = this.leaflet) {
        const icon = L.divIcon({
            className: 'anchor',
            html: h('span', style, text),
            iconSize: [0, 0],
        });
        return L.marker(position, {icon, interactive: false, keyboard: false}).addTo(layer);
    }

    /**
     * Adds what every map has: the owner's trail, the other named places, and where the owner sleeps.
     * @param {import('page/session.js').Session} session
     * @param {Selection} selection
     */
    addSurroundings({policy, evidence}, selection) {
        const layer = L.gridLayer({maxZoom: MOST_ZOOM, zIndex: 2});
        const style = getComputedStyle(this.element);
        layer.createTile = tile => fixTile(tile, evidence, selection, style);
        layer.addTo(this.leaflet);
        const named = policy.places.filter(place => place.named);
        this.addPlaces(named, 'other');
        const {home} = evidence;
        if (home && ![...this.named].some(name => /^home$/i.test(name))) {
            this.addMark(home, 'home', 'you sleep here');
        }
    }
}

/**
 * A dot for an allowed fix, a cross for a denied one, and a trail through those that nobody decided.
 * Of fixes that would hide each other, one is drawn.
 * @param {L.Point&{z: number}} tile
 * @param {import('page/evidence.js').Evidence} evidence
 * @param {Selection} selection
 * @param {CSSStyleDeclaration} style
 */
function fixTile(tile, {fixes, columns}, selection, style) {
    const [cell, radius] = [6, 2.5];
    const side = Math.ceil(TILE * devicePixelRatio);
    const canvas = h('canvas', {width: side, height: side});
    const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
    pen.scale(side / TILE, side / TILE);
    const world = TILE * 2 ** tile.z;

    /**
     * @param {Points} marks
     * @param {(x: number, y: number) => void} trace
     */
    const traceAll = (marks, trace) => {
        const taken = new Set();
        pen.beginPath();
        for (let i = 0; i < marks.x.length; ++i) {
            const [worldX, worldY] = [marks.x[i] * world, marks.y[i] * world];
            const x = worldX - tile.x * TILE;
            const y = worldY - tile.y * TILE;
            if (!(x > -2 * cell && x < TILE + 2 * cell && y > -2 * cell && y < TILE + 2 * cell)) {
                continue;
            }
            // Cells are the world's, so that two tiles agree on the marks that they share.
            const key =
                (Math.floor(worldX / cell) % TILE) * TILE + (Math.floor(worldY / cell) % TILE);
            if (taken.size < taken.add(key).size) trace(x, y);
        }
    };

    pen.beginPath();
    columns.fixes.joined.forEach((joined, i) => {
        if (!joined || Math.abs(fixes.x[i] - fixes.x[i - 1]) > 0.5) return;
        const [x0, x1] = [i - 1, i].map(row => fixes.x[row] * world - tile.x * TILE);
        const [y0, y1] = [i - 1, i].map(row => fixes.y[row] * world - tile.y * TILE);
        const misses = (/** @type {number} */ a, /** @type {number} */ b) =>
            Math.max(a, b) < 0 || Math.min(a, b) > TILE;
        if (misses(x0, x1) || misses(y0, y1)) return;
        pen.moveTo(x0, y0);
        pen.lineTo(x1, y1);
    });
    pen.strokeStyle = style.getPropertyValue('--trail');
    pen.stroke();
    traceAll(fixes, (x, y) => pen.rect(x - 1, y - 1, 2, 2));
    pen.fillStyle = style.getPropertyValue('--quiet');
    pen.fill();
    traceAll(selection.allow, (x, y) => {
        pen.moveTo(x + radius, y);
        pen.arc(x, y, radius, 0, 2 * Math.PI);
    });
    pen.fillStyle = style.getPropertyValue('--allow');
    pen.fill();
    traceAll(selection.deny, (x, y) => {
        for (const lean of [radius, -radius]) {
            pen.moveTo(x - lean, y - radius);
            pen.lineTo(x + lean, y + radius);
        }
    });
    pen.strokeStyle = style.getPropertyValue('--deny');
    pen.lineWidth = 1.4;
    pen.stroke();
    return canvas;
}

// The part of Leaflet that the page uses.

declare namespace L {
    type Corners = [Position, Position];
    type LatLng = {lat: number; lng: number};
    type Point = {x: number; y: number};

    class Layer {
        addTo(parent: Map | LayerGroup): this;
        on(event: string, listener: () => void): this;
    }
    class LayerGroup extends Layer {
        clearLayers(): this;
    }
    class GridLayer extends Layer {
        createTile(tile: Point & {z: number}): HTMLElement;
    }
    class Rectangle extends Layer {
        setBounds(corners: Corners): this;
        getElement(): SVGElement;
    }
    class Marker extends Layer {
        getElement(): HTMLElement;
        getLatLng(): LatLng;
        setLatLng(position: Position): this;
    }
    class Map {
        on(event: 'click', listener: (event: {latlng: LatLng}) => void): this;
        fitBounds(corners: Corners, options: object): this;
        getBounds(): {contains(corners: Corners): boolean};
        getCenter(): LatLng;
        mouseEventToLatLng(event: MouseEvent): LatLng;
        getSize(): Point;
        latLngToContainerPoint(position: LatLng): Point;
        containerPointToLatLng(point: [number, number]): LatLng;
        remove(): this;
    }

    function map(element: HTMLElement, options: object): Map;
    function layerGroup(): LayerGroup;
    function gridLayer(options: object): GridLayer;
    function tileLayer(template: string, options: object): GridLayer;
    function rectangle(corners: Corners, options: object): Rectangle;
    function circle(position: Position, options: object): Layer;
    function latLng(position: Position): {distanceTo(other: Position): number};
    function marker(position: Position, options: object): Marker;
    function divIcon(options: object): object;
    const control: {scale(options: object): Layer};
}

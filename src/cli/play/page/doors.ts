import type { World } from '../../../world/world.js';
import type { WorldMap } from '../../../world/world-map.js';
import { checkbox, element } from './dom.js';
import { log } from './panel.js';

/** Whether the user left a door open, by `map/door`. It outlasts saves. */
const chosen = new Map<string, boolean>();

/** Sets a new world's doors as the user left them, and shows a box for each, ticked while it is open. */
export function listDoors(world: World): void {
  const maps = Object.values(world.maps);
  const boxes = maps.flatMap((map) =>
    Object.values(map.regions)
      .filter(({ kind }) => kind === 'door')
      .map(({ name }) => {
        const key = `${map.name}/${name}`;
        setDoor(map, name, chosen.get(key) ?? map.isOpen(name));
        return checkbox(maps.length > 1 ? key : name, map.isOpen(name), (box) => {
          setDoor(map, name, box.checked);
          if (map.isOpen(name) !== box.checked) log('blocked', `${name} cannot shut on the hero`);
          box.checked = map.isOpen(name);
          chosen.set(key, box.checked);
        });
      }),
  );
  element('doors').replaceChildren(...boxes);
  element('doors-title').hidden = boxes.length === 0;
}

function setDoor(map: WorldMap, name: string, isOpen: boolean): void {
  if (isOpen) map.open(name);
  else map.shut(name);
}

import { cave } from './cave.js';
import { heroSheet, mountSheet, thingsSheet } from './characters.js';
import { field } from './field.js';
import { hills, lift } from './hills.js';
import { room } from './room.js';
import { ZOOM } from './scene.js';
import { vault } from './vault.js';
import { village } from './village.js';

for (const [name, draw] of Object.entries({ village, cave, field, hills })) {
  const { art, mask } = draw();
  await art.save(`masks/${name}.png`, ZOOM);
  await mask.save(`masks/${name}.mask.png`);
}
await heroSheet().save('masks/hero.png');
await thingsSheet().save('examples/game/things.png');
await mountSheet().save('examples/game/mount.png');
await hills().backdrop.save('examples/side-view/backdrop.png', ZOOM);
await lift().save('examples/side-view/lift.png', ZOOM);
const { art, mask } = vault();
await art.save('examples/game/vault.png', ZOOM);
await mask.save('examples/game/vault.mask.png');
for (const [name, picture] of Object.entries(room())) await picture.save(`examples/room/${name}.png`);

import { showFailure } from './hud.js';

// The game's modules wait for their pictures, so a missing one fails this import.
import('./play.js')
  .then(({ play }) => play())
  .catch((error: Error) => showFailure(`The game could not start. ${error.message}`));

export { COMMON, isTrace, sharesOf } from '../mask/shares.js';

// The build copies the parser in here. Its own entry point is UMD, which crashes once it is bundled for Node.
export { printParseErrorCode, visit } from 'jsonc-parser';

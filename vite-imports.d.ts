// The imports that `maskmap/vite` adds. The package's own types bring these in, so a project needs no setting for them.

declare module '*?mask' {
  const mask: import('maskmap').Mask;
  export default mask;
}

declare module '*?world' {
  const level: import('maskmap').WorldDefinition<import('maskmap').Mask>;
  export default level;
}

// A module of its own, so that this large dependency is loaded only for the download.
export { MongoBinary } from 'mongodb-memory-server-core';

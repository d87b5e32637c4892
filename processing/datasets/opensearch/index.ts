export { checkOpenSearch } from './check';
export { openSearchSettings, type OpenSearchSettings } from './settings';
export { OpenSearchStore } from './store';

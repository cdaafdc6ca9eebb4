import { joinTopics } from '../catalogue.ts';

export default joinTopics(import.meta.glob('../it/*.late.json', { eager: true, import: 'default' }));

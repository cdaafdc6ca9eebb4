import { joinTopics } from '../catalogue.ts';

export default joinTopics(import.meta.glob('../es/*.late.json', { eager: true, import: 'default' }));

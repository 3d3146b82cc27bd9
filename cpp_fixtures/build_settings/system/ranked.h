#define RANKED_FOLDER system

#define RANKED_FOLDER plain

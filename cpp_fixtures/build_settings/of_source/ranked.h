#define RANKED_FOLDER of_source

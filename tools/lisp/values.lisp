;;;; Lisp values, to and from the text that crosses the C interface. Experiments make millions of calls, so
;;;; this works on the bytes themselves: streams, the printer and the reader would take ten times as long.

(in-package :cogspan)

(deftype octets () '(simple-array (unsigned-byte 8) (*)))
(deftype index () '(unsigned-byte 48))

;;; A model's names have no package and no case, so each comes back as the symbol that last went in. What a
;;; model cannot hold goes by a name too, such as #<3>, and comes back as itself.

(defstruct (name (:constructor make-name (text value)))
  (text nil :type (simple-array character (*)))
  value
  (function nil :type symbol)) ; the last symbol that had one

(defstruct (box (:constructor box (contents)))
  "Carries a value through unchanged, where a model would round it or copy it."
  contents)

(defvar *names* (make-hash-table :test 'equal :synchronized t) "By text, as the library spells it.")
(defvar *objects* (make-hash-table :test 'eql :synchronized t) "The name of each that is not a function.")
(defvar *functions* (make-hash-table :test 'eql :synchronized t) "Likewise. These outlast a reset.")
(defvar *object-count* (list 0))

(defun library-case (text)
  (map 'string (lambda (letter) (if (char<= #\a letter #\z) (char-upcase letter) letter)) text))

(defun find-name (text value)
  (let ((text (library-case text)))
    (or (gethash text *names*) (setf (gethash text *names*) (make-name text value)))))

(defun object-name (object &optional label)
  (let ((table (if (functionp object) *functions* *objects*)))
    (or (gethash object table)
        (setf (gethash object table)
              (find-name (format nil "#<~d~@[ ~a~]>" (sb-ext:atomic-incf (car *object-count*)) label)
                         (if (box-p object) (box-contents object) object))))))

(declaim (type simple-vector *recent*))
(defvar *recent* (make-array 1024 :initial-element nil) "Names read lately, by a hash of their bytes.")

(defun forget-objects ()
  (when (plusp (hash-table-count *objects*))
    (fill *recent* nil)
    (sb-ext:with-locked-hash-table (*objects*)
      (maphash (lambda (object name) (declare (ignore object)) (remhash (name-text name) *names*)) *objects*)
      (clrhash *objects*))))

(defvar *displaced* nil "Whether a name has passed from one symbol to another.")

(defun note-symbol (symbol)
  (declare (symbol symbol))
  (let ((name (or (get symbol 'name)
                  (setf (get symbol 'name)
                        (find-name (format nil "~:[~;:~]~a" (keywordp symbol) (symbol-name symbol)) nil)))))
    (when (fboundp symbol)
      (setf (name-function name) symbol))
    (unless (or (eq symbol (name-value name))
                (eq (symbol-package symbol) (load-time-value (find-package :cogspan))))
      (when (shiftf (name-value name) symbol)
        (setf *displaced* t)))
    name))

(defun note-symbols (tree)
  (loop while (consp tree) do (note-symbols (pop tree)))
  (when (and tree (symbolp tree))
    (note-symbol tree)))

(defun named-function (name)
  "A chunk in one package may have the name of a function in another."
  (or (and (symbolp name) (not (fboundp name)) (name-function (note-symbol name))) name))

(defun named-value (text)
  (declare (simple-string text))
  (let ((name (gethash text *names*)))
    (cond ((and name (or (name-value name) (char= (char text 0) #\#))) (name-value name))
          ((string= text "NIL") nil)
          ((string= text "T") t)
          ((and (> (length text) 1) (char= (char text 0) #\:)) (intern (subseq text 1) :keyword))
          (t (intern text)))))

;;; Writing

(declaim (inline make-sink make-room write-octet))

(defstruct (sink (:constructor make-sink (octets)))
  (octets nil :type octets)
  (size 0 :type index))

(defun enlarge (sink room)
  (setf (sink-octets sink) (adjust-array (sink-octets sink) (* 2 (+ (sink-size sink) room)))))

(defun make-room (room sink)
  (declare (index room))
  (when (> (+ (sink-size sink) room) (length (sink-octets sink)))
    (enlarge sink room)))

(defun write-octet (octet sink)
  (make-room 1 sink)
  (setf (aref (sink-octets sink) (sink-size sink)) (if (characterp octet) (char-code octet) octet))
  (incf (sink-size sink)))

(defun write-delimited (text delimiter sink)
  (declare (string text) (sink sink) (base-char delimiter))
  (make-room (+ 2 (* 4 (length text))) sink)
  (let ((octets (sink-octets sink))
        (size (sink-size sink)))
    (declare (index size))
    (macrolet ((put (code) `(setf (aref octets size) ,code size (1+ size)))
               (put-characters ()
                 `(loop for character across text
                        do (when (or (char= character delimiter) (char= character #\\))
                             (put (char-code #\\)))
                           (if (< (char-code character) 128)
                               (put (char-code character))
                               (loop for octet across (sb-ext:string-to-octets (string character)
                                                                               :external-format :utf-8)
                                     do (put octet))))))
      (put (char-code delimiter))
      (typecase text
        ((simple-array character (*)) (put-characters))
        (simple-base-string (put-characters))
        (t (put-characters)))
      (put (char-code delimiter)))
    (setf (sink-size sink) size)))

(defun write-integer (number sink)
  (declare (sink sink))
  (if (typep number '(signed-byte 60))
      (let ((digits (make-string 20 :element-type 'base-char))
            (size 0))
        (declare (dynamic-extent digits) (index size) (optimize speed))
        (when (minusp number)
          (write-octet #\- sink))
        (loop for rest of-type (unsigned-byte 60) = (abs number) then (truncate rest 10)
              do (setf (char digits size) (code-char (+ 48 (rem rest 10))))
                 (incf size)
              while (> rest 9))
        (loop until (zerop size) do (write-octet (char digits (decf size)) sink)))
      (loop for digit across (format nil "~d" number) do (write-octet digit sink))))

(defun write-float (number sink)
  "With ten digits or more, which is enough to bring the very same number back."
  (declare (single-float number) (sink sink))
  (let ((places (- 10 (ash (* 77 (nth-value 1 (decode-float number))) -8))) ; 77/256 is about log 2
        (powers (load-time-value (coerce (loop for power from -64 to 64 collect (float (expt 10 power) 1d0))
                                         '(simple-array double-float (*))))))
    (write-integer (round (the (double-float -1d15 1d15) (* number (aref powers (+ 64 places))))) sink)
    (write-octet #\e sink)
    (write-integer (- places) sink)))

(defun write-value (value sink depth)
  (declare (sink sink) (index depth))
  (when (> depth 200)
    (error "A list for the model is over the nesting limit of 200."))
  (typecase value
    (null (write-octet #\N sink) (write-octet #\I sink) (write-octet #\L sink))
    (symbol (write-delimited (name-text (note-symbol value)) #\| sink))
    (string (write-delimited value #\" sink))
    (integer (write-integer value sink))
    (real (write-float (coerce value 'single-float) sink))
    (cons (write-octet #\( sink)
          (loop for (item . more) on value
                do (write-value item sink (1+ depth))
                when more do (write-octet #\Space sink)
                when (and more (atom more))
                  do (write-delimited "." #\| sink)
                     (write-octet #\Space sink)
                     (write-value more sink depth))
          (write-octet #\) sink))
    (t (write-delimited (name-text (object-name value)) #\| sink))))

(defmacro with-value-text ((pointer value) &body body)
  `(let* ((few (make-array 512 :element-type '(unsigned-byte 8)))
          (sink (make-sink few)))
     (declare (dynamic-extent few sink))
     (write-value ,value sink 0)
     (write-octet 0 sink)
     (cffi:with-pointer-to-vector-data (,pointer (sink-octets sink))
       ,@body)))

;;; Reading. Each of these takes a pointer and an index, and returns the index after its value too.

(declaim (inline character-at))

(defun character-at (pointer index)
  (code-char (cffi:mem-ref pointer :uint8 index)))

(defun token-value (token)
  (let ((number (and (find (char token 0) "0123456789-")
                     (every (lambda (character) (find character "0123456789+-.eE")) token)
                     (with-standard-io-syntax (ignore-errors (read-from-string token))))))
    (if (numberp number) number (named-value token))))

(defun read-text (pointer start delimiter)
  "Up to DELIMITER or, without one, to the end of a token."
  (declare (type cffi:foreign-pointer pointer) (index start))
  (macrolet ((do-characters (form)
               `(loop for index of-type index from start
                      for character = (character-at pointer index)
                      until (if delimiter
                                (eql character delimiter)
                                (or (char= character #\Space) (char= character #\))))
                      do (when (char= character #\\)
                           (setf character (character-at pointer (incf index))))
                         ,form
                      finally (return (if delimiter (1+ index) index)))))
    (let ((size 0) (bits 0))
      (declare (index size bits))
      (do-characters (setf size (1+ size) bits (logior bits (char-code character))))
      (let* ((text (make-string size))
             (end (progn (setf size 0) (do-characters (setf (char text size) character size (1+ size))))))
        (values (if (< bits 128)
                    text
                    (sb-ext:octets-to-string (map 'octets #'char-code text) :external-format :utf-8))
                end)))))

(defun read-name (pointer start)
  "Or an unusual number. A name that was read lately needs neither a string nor the table's lock."
  (declare (type cffi:foreign-pointer pointer) (index start))
  (let* ((hash 0)
         (size (loop for size of-type index from 0
                     for character = (character-at pointer (+ start size))
                     until (or (char= character #\Space) (char= character #\)))
                     do (setf hash (logand (+ (* 31 hash) (char-code character)) 1023))
                     finally (return size)))
         (name (svref *recent* hash)))
    (declare (type (unsigned-byte 10) hash))
    (if (and name (= size (length (name-text name)))
             (loop for letter across (name-text name)
                   for index of-type index from start
                   always (char= letter (character-at pointer index))))
        (values (name-value name) (+ start size))
        (let* ((token (read-text pointer start nil))
               (value (token-value token))
               (known (gethash token *names*)))
          (when (and known value (eq (name-value known) value) (= size (length token)))
            (setf (svref *recent* hash) known))
          (values value (+ start size))))))

(defun read-token (pointer start)
  "Most are NIL, T or a short decimal, which one exact division turns into its float."
  (declare (type cffi:foreign-pointer pointer) (index start))
  (let* ((sign (if (char= (character-at pointer start) #\-) -1 1))
         (first (if (= sign 1) start (1+ start)))
         (digits 0)
         (scale 0))
    (declare (type (unsigned-byte 60) digits scale))
    (flet ((spells (word)
             (loop for index of-type index from start
                   for letter across (the simple-string word)
                   always (char= letter (character-at pointer index))
                   finally (return (member (character-at pointer index) '(#\Space #\)))))))
      (declare (inline spells))
      (when (spells "NIL") (return-from read-token (values nil (+ start 3))))
      (when (spells "T") (return-from read-token (values t (1+ start)))))
    (loop for index of-type index from first below (+ first 13)
          for character = (character-at pointer index)
          do (cond ((char<= #\0 character #\9)
                    (setf digits (+ (* 10 digits) (- (char-code character) 48)) scale (* 10 scale)))
                   ((= index first) (return))
                   ((and (char= character #\.) (zerop scale)) (setf scale 1))
                   ((not (member character '(#\Space #\)))) (return))
                   ((zerop scale) (return-from read-token (values (* sign digits) index)))
                   ((and (< 1 scale 100000000) (< digits (expt 2 24)))
                    (return-from read-token
                      (values (/ (float (the fixnum (* sign digits)) 1.0) (float scale 1.0)) index)))
                   (t (return))))
    (read-name pointer start)))

(defun read-items (pointer start)
  "START is just before the first, or at the end of the list."
  (declare (type cffi:foreign-pointer pointer) (index start))
  (values (loop until (char= (character-at pointer start) #\))
                collect (multiple-value-bind (item end) (read-value pointer (1+ start))
                          (setf start end)
                          item))
          (1+ start)))

(defun read-value (pointer start)
  (declare (type cffi:foreign-pointer pointer) (index start))
  (case (character-at pointer start)
    (#\( (multiple-value-bind (items end) (read-items pointer start)
           (let ((dot (and (cddr items) (first (last items 2)))))
             (values (if (and dot (symbolp dot) (equal (symbol-name dot) "."))
                         (nconc (butlast items 2) (first (last items)))
                         items)
                     end))))
    (#\" (read-text pointer (1+ start) #\"))
    (#\| (multiple-value-bind (text end) (read-text pointer (1+ start) #\|)
           (values (named-value text) end)))
    (t (read-token pointer start))))
